"""What rides on a check that the GM calls: its reason, the group's result, and who failed."""

from dataclasses import replace

from fftable.campaigns.models import MAX_HARM, MAX_REASON, Call
from rules.core.actions import Choice, Command, Field
from rules.core.checks import Outcome
from rules.core.log import LogLine
from rules.dice import wanted_for

MAX_SKILLS = 4


def fields(stat: Field, number: Field, who: Field, shown: Field) -> tuple[Field, ...]:
    """From those of a plain check. The players see their odds unless the GM says otherwise."""
    together = Choice("yes", "The group succeeds if half of them do")
    openly = tuple(replace(it, ticked=it.value == Call.Secrecy.ALL) for it in shown.choices)
    return (
        Field("reason", "What is at stake", "text", least=0, most=MAX_REASON),
        stat,
        Field("others", "Let them choose another", "more", stat.choices, 0, MAX_SKILLS - 1),
        number,
        who,
        Field("group", "Together", "pick", (together,), least=0),
        Field("harm", "Damage for failing, such as 5 or 2d6", "text", least=0, most=MAX_HARM),
        replace(shown, choices=openly),
    )


def stats(command: Command) -> list[str]:
    others = command.many("others") if command.action == "stakes" else ()
    return list(dict.fromkeys((command.one("stat"), *others)))


def lay(call: Call, command: Command) -> None:
    call.reason, call.others = command.one("reason"), stats(command)[1:]
    call.group, call.harm = bool(command.one("group")), command.one("harm")
    if call.harm:
        # Raises Unreadable now, and not after everyone has rolled.
        wanted_for(call.harm)


def failed(call: Call) -> list[str]:
    """A tie is no failure."""
    failures = (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)
    return [code for code, outcome in call.results.items() if outcome in failures]


def verdict(call: Call) -> list[LogLine]:
    """Once the last has rolled."""
    if not (call.group and call.results):
        return []
    passed, rolled = sum(Outcome(it).succeeded for it in call.results.values()), len(call.results)
    ending, tone = ("succeeds", "good") if 2 * passed >= rolled else ("fails", "down")
    text = f"{passed} of {rolled} made it, so the group {ending}."
    return [LogLine(text, call.shown != Call.Secrecy.NOTHING, tone)]
