"""A battle's events as the stage plays them: blow by blow, with words, dice and cues.

It knows only the shared events, so it follows any game. For players it reads only their copies.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.checks import Outcome
from rules.core.combat import events
from rules.core.combat.battle import Battle
from rules.core.combat.events import Event
from rules.core.log import LogLine, Rolled, for_players
from rules.core.words import clipped
from rules.dice import Face
from rules.grid.squares import Square, square_name

# What is kept of one command, and of each of its blows. The log has the rest.
MAX_BLOWS, MAX_LINES, MAX_CUES, MAX_FACES, MAX_WORDS = 40, 8, 40, 10, 240

_DEEDS = (events.Used, events.Attacked)
_BREAKS = (events.TurnBegan, events.RoundBegan, events.BattleEnded)
# The page's heading and the victory panel say these.
_UNTOLD = (events.RoundBegan, events.BattleEnded)
_PLAIN: dict[type[events.CombatantEvent], str] = {
    events.Fell: "fall",
    events.GotUp: "rise",
    events.Appeared: "appear",
    events.Joined: "appear",
    events.Fled: "flee",
    events.Vanished: "vanish",
    events.Removed: "vanish",
}
_VERDICTS = {"critical": "Critical!", "hit": "Hit!", "miss": "Miss"}


@dataclass(frozen=True, slots=True)
class Cue:
    """One thing to show on one combatant. `text` is what pops up, or squares, or a drawing."""

    kind: str
    who: str = ""
    text: str = ""
    element: str = ""


@dataclass(frozen=True, slots=True)
class Throw:
    """A roll in short. `sum` follows the faces, as in `+ 4 = 18`.

    One that `defends` is the target's, and is shown because the attacker's own is secret.
    """

    label: str
    faces: tuple[Face, ...]
    sum: str
    defends: bool = False


@dataclass(frozen=True, slots=True)
class Blow:
    """One deed and all that it brought about, or what happened between two deeds."""

    lines: tuple[LogLine, ...]
    cues: tuple[Cue, ...] = ()
    throw: Throw | None = None
    verdict: str = ""


def blows(battle: Battle, happened: Sequence[Event], *, gm: bool) -> tuple[Blow, ...]:
    seen = happened if gm else [it for each in happened if (it := each.for_players())]
    found = (_blow(battle, part, gm=gm) for part in _parts(seen)[-3 * MAX_BLOWS :])
    return tuple(each for each in found if each.lines or each.cues)[-MAX_BLOWS:]


def _parts(happened: Iterable[Event]) -> list[list[Event]]:
    parts: list[list[Event]] = [[]]
    actor, walked = "", False
    for event in happened:
        another = isinstance(event, events.Attacked) and event.who.id != actor
        begins = (actor or walked) and (another or isinstance(event, events.Used))
        if begins or isinstance(event, _BREAKS):
            parts.append([])
            actor, walked = "", False
        if isinstance(event, _DEEDS):
            actor = event.who.id
        walked |= isinstance(event, events.Moved) and bool(event.trail)
        parts[-1].append(event)
    return parts


def _blow(battle: Battle, part: list[Event], *, gm: bool) -> Blow:
    lines = battle.narrated([each for each in part if not isinstance(each, _UNTOLD)])
    attacks = [each for each in part if isinstance(each, events.Attacked)]
    results = {_result(each) for each in attacks}
    return Blow(
        _brief(lines if gm else for_players(lines), attacks),
        tuple(dict.fromkeys(_cues(battle, part)))[:MAX_CUES],
        _throw([each for each in part if isinstance(each, _DEEDS)] if attacks else part),
        _VERDICTS[results.pop()] if len(results) == 1 else "",
    )


def _brief(lines: tuple[LogLine, ...], attacks: Sequence[events.Attacked]) -> tuple[LogLine, ...]:
    """A line that only announces an attack is left out, if the next names it too."""
    if attacks and lines[1:] and lines[0].tone == "act" and attacks[0].name in lines[1].text:
        lines = lines[1:]

    return tuple(
        LogLine(clipped(it.text, MAX_WORDS), it.public, it.tone) for it in lines[:MAX_LINES]
    )


def _result(attack: events.Attacked) -> str:
    if attack.outcome is Outcome.CRITICAL_SUCCESS:
        return "critical"
    return "hit" if attack.outcome.succeeded else "miss"


def _cues(battle: Battle, part: list[Event]) -> Iterator[Cue]:
    """Of several swings at one target, a miss shows only if they all missed."""
    struck = {
        it.target.id for it in part if isinstance(it, events.Attacked) and it.outcome.succeeded
    }
    deed = next((each for each in part if isinstance(each, _DEEDS)), None)
    if deed:
        yield Cue("act", deed.who.id, deed.name)
    for event in part:
        match event:
            case events.Used(who) if event.summoned:
                yield Cue("summon", who.id, event.summoned)
            case events.Attacked(target=target) if event.outcome.succeeded:
                yield Cue(_result(event), target.id)
            case events.Attacked(target=target) if target.id not in struck:
                yield Cue("miss", target.id)
            case events.Damaged(who):
                yield Cue("damage", who.id, _number(event.number), event.element)
            case events.Healed(who, amount) if amount != 0:
                yield Cue("heal", who.id, _number(amount))
            case events.EffectBegan(who, name):
                yield Cue("effect", who.id, name[:MAX_WORDS])
            case events.Moved(who):
                yield Cue("move", who.id, _squares(event.trail))
            case events.Spread(who, squares, element):
                yield Cue("area", who.id, _squares(squares), element)
            case events.BattleEnded():
                yield Cue("won" if battle.report().won else "ended")
            case events.CombatantEvent(who):
                yield from (
                    Cue(it, who.id) for kind, it in _PLAIN.items() if isinstance(event, kind)
                )


def _squares(squares: Iterable[Square]) -> str:
    return " ".join(map(square_name, squares))


def _number(amount: int | None) -> str:
    return "" if amount is None else str(amount)


def _throw(part: Sequence[Event]) -> Throw | None:
    """The first roll with dice, and one to hit before any other. Not one for the order of play."""
    rolling = (events.Attacked, events.Damaged, events.Healed, events.RollEvent)
    rolled = (it for it in part if isinstance(it, rolling) and not isinstance(it, _BREAKS))
    for event in sorted(rolled, key=lambda it: not isinstance(it, events.Attacked)):
        for roll in (each for each in event.rolls if each.faces):
            theirs = isinstance(event, events.Attacked) and event.who.secret and not roll.secret
            return replace(throw_of(roll), defends=theirs)
    return None


def throw_of(roll: Rolled) -> Throw:
    faces, label = roll.faces[:MAX_FACES], roll.label[:MAX_WORDS]
    more = "… " if roll.faces[MAX_FACES:] else ""
    if roll.pool:
        return Throw(label, faces, f"{more}= {roll.result}")
    bonus = sum(part.value for part in roll.parts if not part.struck)
    plus = f"{'−' if bonus < 0 else '+'} {abs(bonus)} " if bonus else ""
    if not (faces[1:] or bonus or faces[0].shown) and roll.result == str(faces[0].value):
        return Throw(label, faces, "")
    # A face that is written with its own sum, such as `17+7`, is a roll by itself.
    if not faces[0].shown[:1].isdigit():
        return Throw(label, faces, f"{more}{plus}= {roll.result}")
    if faces[1:] or faces[0].tone == "halved":
        return Throw(label, faces, more.strip())
    total = replace(roll, total=faces[0].value + bonus).result
    return Throw(label, (faces[0]._replace(shown="", kept=True),), f"{plus}= {total}")
