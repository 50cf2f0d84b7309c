"""Checks that the GM calls for, against a set number or against someone else's roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fftable.campaigns import log, stakes
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import MAX_TITLE, Call, Campaign
from fftable.characters.models import Hero, Outline
from fftable.characters.rolling import why_not_roll
from fftable.web.writes import Refused
from rules.core import attempts
from rules.core.actions import ONWARD, Action, Choice, Command, Field
from rules.core.checks import Check, Contest
from rules.core.log import LogLine, Rolled
from rules.core.stats import Part, Stat, percent
from rules.core.words import listed
from rules.dice import Dice, TableDice, Wanted, under

MAX_CALLS = 10
MOST_MODIFIER = 20
# The kind of a call whose number is the total of the other side's roll.
REPLY = "reply"
OPPONENT = "The opponent"

_SHOWN = Field(
    "shown", "The players see", "menu", tuple(Choice(*each) for each in Call.Secrecy.choices)
)


@dataclass(frozen=True, slots=True)
class Asked:
    """A call as one viewer sees it, with the actions that answer it."""

    key: str
    title: str
    reason: str
    waiting: str
    actions: tuple[Action, ...]


def _check(campaign: Campaign, kind: str = "") -> Check:
    if kind == REPLY:
        return _contest(campaign).reply
    checks = campaign.game.checks(campaign.house_rules)
    return next((each for each in checks if each.kind == kind), checks[0])


def _contest(campaign: Campaign) -> Contest:
    contest = _check(campaign).contest
    assert contest, "every game's usual check has one"
    return contest


def _wanted(check: Check, stat: Stat) -> tuple[Wanted, ...]:
    return under(stat.label, check.dice(stat.value))


def _heroes(access: TableAccess) -> dict[str, Hero]:
    return {each.hero.code: each.hero for each in access.party_members}


def _stat_field(campaign: Campaign, check: Check, heroes: list[Outline]) -> Field:
    """The stats that this check rolls, of those that every hero has."""
    usual = _check(campaign).kind
    shared = set.intersection(*({key for key, _, _ in each.rollable} for each in heroes))
    choices = tuple(
        Choice(key, label)
        for key, label, kind in heroes[0].rollable
        if key in shared and (kind or usual) == check.kind
    )
    return Field("stat", "Check", "menu", choices)


def _number_field(check: Check) -> Field:
    if not check.needs_vs:
        return Field("dc", "Bonus or penalty", "number", (), -MOST_MODIFIER, MOST_MODIFIER, "0")
    label = "Opposed by" if check.two_sided else "Difficulty"
    return Field("dc", label, "number", (), *check.span, value=str(check.usual_vs))


def offers(access: TableAccess, draft: Command | None = None) -> Iterator[Action]:
    campaign = access.campaign
    ready = [it.hero for it in access.party_members if not it.hero.outline.lacks]
    if not ready:
        return
    names, heroes = (
        tuple(Choice(it.code, str(it)) for it in ready),
        [each.outline for each in ready],
    )
    who = Field("heroes", "Who rolls", "pick", names, most=len(names))
    everyone = replace(who, choices=tuple(replace(each, ticked=True) for each in names))
    check, contest = _check(campaign), _contest(campaign)
    fields = (_stat_field(campaign, check, heroes), _number_field(check), everyone, _SHOWN)
    yield Action("plain", "Call for a check", fields=fields, button="Call")
    yield Action(
        "stakes", "Call for a check with stakes", fields=stakes.fields(*fields), button="Call"
    )
    contested = _check(campaign, contest.stats)
    stat = _stat_field(campaign, contested, heroes)
    if contested.kind != check.kind:
        fields = (stat, _number_field(contested), everyone, _SHOWN)
        yield Action("contest", "Call for a contest", fields=fields, button="Call")
    label, usual = ("Their dice", contested.usual_vs) if contested.pool else ("Their modifier", 0)
    bonus = Field("bonus", label, "number", (), *contest.opening.span, value=str(usual))
    opposed = (stat, everyone, Field("opponent", "Opponent", "text", most=40), bonus, _SHOWN)
    dice = _opponents_dice(campaign, draft.number("bonus") if draft else usual)
    name = "Call for an opposed check"
    yield Action("opposed", name, fields=opposed, button="Call", dice=dice)
    if len(names) > 1:
        rival = (
            Field("rival", "Against", "menu", names),
            Field("rival_stat", "Who opposes it with", "menu", stat.choices),
        )
        yield Action("rivals", "Set hero against hero", fields=(stat, who, *rival), button="Call")


def _opponents_dice(campaign: Campaign, value: int) -> tuple[Wanted, ...]:
    return under(OPPONENT, _contest(campaign).opening.dice(max(value, 1)))


def _make_room(access: TableAccess) -> None:
    """A check that is over is forgotten, unless the damage named for it is still to be dealt."""
    owing = (each for each in finished(access) if each.harm and stakes.failed(each))
    waiting = [each.pk for each in (*_open_calls(access), *owing)]
    access.campaign.calls.exclude(pk__in=waiting).delete()
    if len(waiting) >= MAX_CALLS:
        raise Refused(f"{MAX_CALLS} checks are waiting already. Call one off first.")


def make(access: TableAccess, command: Command, dice: TableDice) -> None:
    campaign, heroes = access.campaign, _heroes(access)
    _make_room(access)
    reasons = {
        code: why_not_roll(heroes[code], command.one("stat")) for code in command.many("heroes")
    }
    asked = [code for code, reason in reasons.items() if not reason]
    excused = " ".join(filter(None, reasons.values()))
    if not asked:
        raise Refused(excused)
    stats = heroes[asked[0]].sheet.stats
    label = listed((stats[each].label for each in stakes.stats(command)), "or")
    call = Call(campaign=campaign, stat=command.one("stat"), title=label[:MAX_TITLE], waiting=asked)
    call.shown = command.one("shown") if command.action != "rivals" else Call.Secrecy.ALL
    call.kind = {"plain": "", "stakes": "", "contest": _contest(campaign).stats}.get(
        command.action, REPLY
    )
    rolls: tuple[Rolled, ...] = ()
    if command.action == "opposed":
        rolls = (_set_opponent(call, command, dice),)
    elif command.action == "rivals":
        _set_rival(call, heroes[command.one("rival")], command.one("rival_stat"))
    else:
        call.dc = command.number("dc")
    if command.action == "stakes":
        stakes.lay(call, command)
    call.save()
    who = listed(str(heroes[each]) for each in asked)
    text = f"The GM calls for {label} from {who}{call.title.removeprefix(label)}."
    event = LogLine(
        " ".join(filter(None, (text, excused, call.reason))), public=True, tone="act", rolls=rolls
    )
    log.write(campaign, [event], typed=dice.used)


def _set_opponent(call: Call, command: Command, dice: TableDice) -> Rolled:
    opponent = Stat((Part("Modifier", command.number("bonus")),), label=command.one("opponent"))
    dice.confine(_opponents_dice(call.campaign, opponent.value))
    rolled = _opening(call.campaign, opponent, dice.named(OPPONENT))
    call.dc, call.title = rolled.total, f"{call.title} against {opponent.label}"
    return replace(rolled, secret=call.shown != Call.Secrecy.ALL)


def _set_rival(call: Call, rival: Hero, stat: str) -> None:
    if rival.code in call.waiting:
        raise Refused(f"{rival} cannot be on both sides.")
    if reason := why_not_roll(rival, stat):
        raise Refused(reason)
    call.rival, call.rival_stat = rival.code, stat
    call.title += f" against {rival}'s {rival.sheet.stats[stat].label}"


def _opening(campaign: Campaign, stat: Stat, dice: Dice) -> Rolled:
    check = _contest(campaign).opening
    result = check.roll(stat.value, 0, dice)
    return Rolled(
        stat.label, result.total, result.faces, stat.parts, pool=check.pool, note=result.note
    )


def _due(access: TableAccess, call: Call) -> list[Hero]:
    """Who is to roll next, of those who are still at the table and on their feet."""
    heroes, codes = _heroes(access), [call.rival] if call.rival else call.waiting
    stat = call.rival_stat if call.rival else call.stat
    return [heroes[it] for it in codes if it in heroes and not why_not_roll(heroes[it], stat)]


def _open_calls(access: TableAccess) -> list[Call]:
    return [call for call in access.calls if _due(access, call)]


def finished(access: TableAccess) -> list[Call]:
    return [call for call in access.calls if not _due(access, call)]


def pending(access: TableAccess) -> list[Asked]:
    return [_asked(access, call) for call in _open_calls(access)]


def _asked(access: TableAccess, call: Call) -> Asked:
    viewer, due = access.viewer, _due(access, call)
    knows = call.dc is not None and (viewer.gm or call.shown == Call.Secrecy.ALL)
    check = _check(access.campaign, call.kind)
    own = (hero for hero in due if viewer.gm or hero.code in viewer.heroes)
    actions = [each for hero in own for each in _rolls(check, call, hero, with_odds=knows)]
    actions += [Action("close", "Call it off")] if viewer.gm else []
    title = f"{call.title}, {attempts.terms(check, call.dc or 0)}" if knows else call.title
    return Asked(str(call.pk), title, call.reason, listed(map(str, due)), tuple(actions))


def _rolls(check: Check, call: Call, hero: Hero, *, with_odds: bool) -> Iterator[Action]:
    """The key of each is the hero's code, and after it any stat but the first."""
    stats = {hero.code: call.rival_stat if call.rival else call.stat}
    stats |= {f"{hero.code}:{it}": it for it in call.others if not why_not_roll(hero, it)}
    for key, name in stats.items():
        if stat := hero.sheet.stats.get(name):
            odds = _odds(check, stat, call) if with_odds else ""
            # "Roll 5" would read as the face that is wanted.
            what = f"{stat.label} {stat.text}" if call.others or stat.text.isdigit() else stat.text
            yield Action(key, f"Roll {what} for {hero}{odds}", ONWARD, dice=_wanted(check, stat))


def _odds(check: Check, stat: Stat, call: Call) -> str:
    chance = attempts.Attempt(check, stat, call.dc or 0).chance
    return "" if chance is None else f" ({percent(chance)})"


def answer(access: TableAccess, command: Command, dice: TableDice) -> None:
    call = next((each for each in _open_calls(access) if str(each.pk) == command.who), None)
    actions = {each.key: each for each in _asked(access, call).actions} if call else {}
    if not call or command.action not in actions:
        raise Refused("That check is not waiting for you.")
    dice.confine(actions[command.action].dice)
    if command.action == "close":
        call.waiting, call.results, call.rival = [], {}, ""
        event = LogLine(f"The GM calls off {call.title}.", public=True, tone="quiet")
    elif call.rival:
        rival = _heroes(access)[call.rival]
        stat = rival.sheet.stats[call.rival_stat]
        rolled = _opening(access.campaign, stat, dice.named(stat.label))
        call.dc, call.rival, call.kind = rolled.total, "", REPLY
        event = LogLine(f"{rival} rolls {rolled.words}.", True, "roll", (rolled,))
    else:
        event = _attempt(access, call, command.action, dice)
    going_on = call.waiting and _due(access, call)
    log.write(
        access.campaign, [event, *([] if going_on else stakes.verdict(call))], typed=dice.used
    )
    if going_on or stakes.failed(call):
        call.save()
    else:
        call.delete()


def _attempt(access: TableAccess, call: Call, key: str, dice: TableDice) -> LogLine:
    code, _, other = key.partition(":")
    hero, check = _heroes(access)[code], _check(access.campaign, call.kind)
    attempt = attempts.Attempt(check, hero.sheet.stats[other or call.stat], call.dc or 0)
    call.results[code], event = attempt.roll(str(hero), call.shown, dice)
    call.waiting.remove(code)
    return event
