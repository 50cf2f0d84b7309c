"""What the GM applies to those who failed a check: damage, or any tracker that they all have."""

from collections.abc import Iterator
from dataclasses import replace

from fftable.campaigns import calls, log, stakes
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import MAX_HARM, Call
from fftable.characters.models import Hero
from fftable.spoils import changes
from fftable.web.writes import Refused, accepted
from rules.core.actions import AMOUNT, GM, ONWARD, Action, Command, Field
from rules.core.character.tracking import TAKE_DAMAGE
from rules.core.log import LogLine, Rolled
from rules.core.words import listed
from rules.dice import RandomDice, roll

AGREED, PASS = "agreed", "pass"
_DAMAGE = Field("harm", "Damage, such as 5 or 2d6", "text", most=MAX_HARM)


def owed(access: TableAccess) -> Iterator[tuple[Call, list[Hero]]]:
    """The checks that are over, with those who failed them. A battle takes its own damage."""
    for call in calls.finished(access):
        party = access.heroes
        heroes = [it for it in party if it.code in stakes.failed(call) and not it.in_battle]
        if heroes:
            yield call, heroes


def at_once(call: Call) -> list[Action]:
    agreed = [Action(AGREED, f"Deal {call.harm} damage", ONWARD)] if call.harm else []
    return [*agreed, Action(PASS, "Let it pass")]


def trackers(heroes: list[Hero]) -> list[Action]:
    """Those whose form is the same for every one of them."""
    first, *rest = (it.game.play.trackers(it.character, GM) for it in heroes)
    forms = [{(it.key, it.fields) for it in each if not it.closed} for each in (first, *rest)]
    shared = (each for each in first if all((each.key, each.fields) in it for it in forms))
    others = (
        Action(it.key, it.name, fields=it.fields, button="Apply")
        for it in shared
        if it.fields and it.key not in (TAKE_DAMAGE.key, "heal")
    )
    return [replace(TAKE_DAMAGE, fields=(_DAMAGE,), button="Apply"), *others]


def apply(access: TableAccess, call: Call, heroes: list[Hero], command: Command) -> None:
    campaign, lines = access.campaign, list[LogLine]()
    call.delete()
    if command.action == PASS:
        log.wake(campaign, players=[])
        return
    if command.action in (AGREED, TAKE_DAMAGE.key):
        command, lines = _damage(call.harm if command.action == AGREED else command.one("harm"))
    after = {
        it.code: accepted(it.game.play.track(it.character, replace(command, who=""), RandomDice()))
        for it in heroes
    }
    characters = {code: each.character for code, each in after.items()}
    record = changes.made(campaign, lambda: changes.become(campaign, characters))
    changes.keep(campaign, f"what {listed(map(str, heroes))} got for failing {call}", record)
    log.write(campaign, [*lines, *(line for each in after.values() for line in each.lines)])


def _damage(expression: str) -> tuple[Command, list[LogLine]]:
    """It is rolled once for all of them."""
    result = roll(expression, RandomDice())
    if result.total > AMOUNT.most or (result.total < 1 and not result.faces):
        raise Refused(f"Damage must be from 1 to {AMOUNT.most:,}, and that is {result.total:,}.")
    amount, rolled = (
        max(result.total, 1),
        Rolled(result.expression.text, result.total, result.faces),
    )
    lines = (
        [LogLine(f"The GM rolls {amount} damage.", True, "hit", (rolled,))] if result.faces else []
    )
    return Command(TAKE_DAMAGE.key, values=((AMOUNT.name, str(amount)),)), lines
