"""Checks that the GM calls for, against a set number or against someone else's roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fftable.campaigns import log
from fftable.campaigns.access import Sitting
from fftable.campaigns.models import Call
from fftable.characters.models import Hero
from fftable.web.writes import Refused
from rules.dice import TableDice
from rules.shapes.actions import ONWARD, Action, Choice, Command, Field
from rules.shapes.checks import Check, Result
from rules.shapes.events import Event, Rolled
from rules.shapes.house import USUAL
from rules.shapes.stats import Part, Stat, percent
from rules.shapes.words import listed

MAX_CALLS = 10

_SHOWN = Field(
    "shown", "The players see", "menu", tuple(Choice(*each) for each in Call.Secrecy.choices)
)


@dataclass(frozen=True, slots=True)
class Asked:
    """A call as one viewer sees it, with the actions that answer it."""

    key: str
    title: str
    waiting: str
    actions: tuple[Action, ...]


def _rollable(hero: Hero) -> dict[str, Stat]:
    stats = (stat for section in hero.sheet.sections for stat in section.stats)
    return {stat.key: stat for stat in stats if stat.rollable}


def _check(sitting: Sitting) -> Check:
    return sitting.campaign.game.checks(USUAL)[0]


def _heroes(sitting: Sitting) -> dict[str, Hero]:
    return {each.hero.code: each.hero for each in sitting.places}


def offers(sitting: Sitting) -> Iterator[Action]:
    heroes = {code: hero for code, hero in _heroes(sitting).items() if not hero.sheet.lacks}
    if not heroes:
        return
    stats = tuple(
        Choice(key, it.label) for key, it in _rollable(next(iter(heroes.values()))).items()
    )
    names = tuple(Choice(code, str(hero)) for code, hero in heroes.items())
    stat = Field("stat", "Check", "menu", stats)
    who = Field("heroes", "Who rolls", "pick", names, most=len(names))
    everyone = replace(who, choices=tuple(replace(each, ticked=True) for each in names))
    check = _check(sitting)
    label = "Opposed by" if check.two_sided else "Difficulty"
    dc = Field("dc", label, "number", (), *check.span, value=str(check.usual_vs))
    yield Action("plain", "Call for a check", fields=(stat, dc, everyone, _SHOWN), button="Call")
    if not check.two_sided:
        bonus = Field("bonus", "Their modifier", "number", (), *check.span, value="0")
        fields = (stat, everyone, Field("opponent", "Opponent", "text", most=40), bonus, _SHOWN)
        name = "Call for an opposed check"
        yield Action("opposed", name, fields=fields, button="Call", dice="the opponent's roll")
    if len(names) > 1:
        rival = (
            Field("rival", "Against", "menu", names),
            Field("rival_stat", "Who opposes it with", "menu", stats),
        )
        yield Action("rivals", "Set hero against hero", fields=(stat, who, *rival), button="Call")


def make(sitting: Sitting, command: Command, dice: TableDice) -> None:
    campaign, heroes = sitting.campaign, _heroes(sitting)
    waiting = [each.pk for each in _open_calls(sitting)]
    campaign.calls.exclude(pk__in=waiting).delete()
    if len(waiting) >= MAX_CALLS:
        raise Refused(f"{MAX_CALLS} checks are waiting already. Call one off first.")
    asked = command.many("heroes")
    label = heroes[asked[0]].sheet.stats[command.one("stat")].label
    shown = command.one("shown") if command.action != "rivals" else Call.Secrecy.ALL
    call = Call(
        campaign=campaign, stat=command.one("stat"), title=label, shown=shown, waiting=list(asked)
    )
    rolls: tuple[Rolled, ...] = ()
    if command.action == "plain":
        call.dc = command.number("dc")
    elif command.action == "opposed":
        opponent = Stat((Part("Modifier", command.number("bonus")),), label=command.one("opponent"))
        rolls = (replace(_roll(sitting, opponent, dice), secret=shown != Call.Secrecy.ALL),)
        call.dc, call.title = rolls[0].total, f"{label} against {opponent.label}"
    else:
        _set_rival(call, heroes[command.one("rival")], command.one("rival_stat"))
    call.save()
    text = f"The GM calls for {call.title} from {listed(str(heroes[each]) for each in asked)}."
    log.write(campaign, [Event(text, public=True, tone="act", rolls=rolls)], typed=dice.used)


def _set_rival(call: Call, rival: Hero, stat: str) -> None:
    if rival.code in call.waiting:
        raise Refused(f"{rival} cannot be on both sides.")
    if rival.game.checks(USUAL)[0].two_sided:
        call.dc = rival.sheet.stats[stat].value
    else:
        call.rival, call.rival_stat = rival.code, stat
    call.title += f" against {rival}'s {rival.sheet.stats[stat].label}"


def _roll(sitting: Sitting, stat: Stat, dice: TableDice) -> Rolled:
    result = _check(sitting).roll(stat.value, 0, dice)
    return Rolled(stat.label, result.total, result.faces, stat.parts)


def _due(sitting: Sitting, call: Call) -> list[Hero]:
    """Who is to roll next, of those who are still at the table."""
    heroes, codes = _heroes(sitting), [call.rival] if call.rival else call.waiting
    return [heroes[code] for code in codes if code in heroes]


def _open_calls(sitting: Sitting) -> list[Call]:
    return [call for call in sitting.campaign.calls.all() if _due(sitting, call)]


def pending(sitting: Sitting) -> list[Asked]:
    return [_asked(sitting, call) for call in _open_calls(sitting)]


def _asked(sitting: Sitting, call: Call) -> Asked:
    viewer, due = sitting.viewer, _due(sitting, call)
    knows = call.dc is not None and (viewer.gm or call.shown == Call.Secrecy.ALL)
    actions = []
    for hero in due:
        stat = hero.sheet.stats.get(call.rival_stat if call.rival else call.stat)
        if stat and (viewer.gm or hero.code in viewer.heroes):
            chance = _check(sitting).chance(stat.value, call.dc or 0)
            odds = f" ({percent(chance)})" if knows else ""
            actions.append(
                Action(
                    hero.code, f"Roll {stat.text} for {hero}{odds}", ONWARD, dice="what you rolled"
                )
            )
    actions += [Action("close", "Call it off")] if viewer.gm else []
    title = f"{call.title}, {_check(sitting).against.format(call.dc)}" if knows else call.title
    return Asked(str(call.pk), title, listed(map(str, due)), tuple(actions))


def answer(sitting: Sitting, command: Command, dice: TableDice) -> None:
    call = next((each for each in _open_calls(sitting) if str(each.pk) == command.who), None)
    if not call or command.action not in {each.key for each in _asked(sitting, call).actions}:
        raise Refused("That check is not waiting for you.")
    if command.action == "close":
        call.waiting = []
        event = Event(f"The GM calls off {call.title}.", public=True, tone="quiet")
    elif call.rival:
        rival = _heroes(sitting)[call.rival]
        rolled = _roll(sitting, rival.sheet.stats[call.rival_stat], dice)
        call.dc, call.rival = rolled.total, ""
        event = Event(f"{rival} rolls {rolled.words}.", True, "roll", (rolled,))
    else:
        call.waiting.remove(command.action)
        event = _attempt(call, _heroes(sitting)[command.action], dice)
    if call.waiting and _due(sitting, call):
        call.save()
    else:
        call.delete()
    log.write(sitting.campaign, [event], typed=dice.used)


def _sides(check: Check, stat: Stat, result: Result, *, secret: bool) -> tuple[Rolled, ...]:
    """The opposition's dice would tell the number to beat, so they are a roll of their own."""
    if not check.two_sided:
        return (Rolled(stat.label, result.total, result.faces, stat.parts),)
    at, theirs = len(result.faces) - result.theirs, result.their_total
    return (
        Rolled(stat.label, result.total + theirs, result.faces[:at], pool=True),
        Rolled("The opposition", theirs, result.faces[at:], secret=secret, pool=True),
    )


def _attempt(call: Call, hero: Hero, dice: TableDice) -> Event:
    stat = hero.sheet.stats[call.stat]
    check = hero.game.checks(USUAL)[0]
    result = check.roll(stat.value, call.dc or 0, dice)
    rolls = _sides(check, stat, result, secret=call.shown != Call.Secrecy.ALL)
    text, needed = f"{hero} rolls {rolls[0].words}", check.against.format(call.dc)
    if call.shown == Call.Secrecy.NOTHING:
        return Event(f"{text}.", True, "roll", rolls, f"{result.outcome.words}, {needed}")
    tone = "good" if result.outcome.succeeded else "miss"
    if call.shown == Call.Secrecy.ALL:
        return Event(f"{text}, {needed}: {result.outcome.words}.", True, tone, rolls)
    return Event(f"{text}: {result.outcome.words}.", True, tone, rolls, needed)
