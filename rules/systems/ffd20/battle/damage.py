"""The dice of an attack, and its damage against one target."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rules.core.log import Rolled
from rules.core.stats import Part, stacked
from rules.dice import Dice, Face, parse
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.circumstances import Situation
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.terms import Condition

DAMAGE = "Damage"

Faces: TypeAlias = tuple[Face, ...]


@dataclass(slots=True)
class Strike:
    """The dice of one strike: a d20 for each target, the damage, and each rider's own dice."""

    name: str
    d20s: list[int]
    damage: Faces = ()
    riders: dict[tuple[str, int], Faces] = field(default_factory=dict)


@dataclass(slots=True)
class Blow:
    """The damage to one target, as dice and other parts. `healing` is what the target absorbs."""

    faces: Faces
    parts: list[Part]
    healing: int = 0

    @property
    def total(self) -> int:
        return sum(each.value for each in self.faces) + modifiers.total_of(self.parts)

    def rolled(self, label: str, *, secret: bool) -> Rolled:
        return Rolled(label, self.total, self.faces, stacked(tuple(self.parts)), secret)

    def halve(self, reason: str) -> None:
        if (total := self.total) > 0:
            self.parts.append(Part(reason, total // 2 - total))


class AttackDice:
    """Gives the dice of an attack by name, and knows which of those rolls have come to count."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.spare: dict[tuple[str, str], Dice] = {}

    def named(self, strike: str, name: str) -> Dice:
        dice = self.spare[strike, name] = self.dice.named(strike).named(name)
        return dice

    def count(self, strike: str, name: str) -> None:
        self.spare.pop((strike, name), None)

    def close(self) -> None:
        for each in self.spare.values():
            each.uncounted()


def strike_names(move: Move) -> list[str]:
    strikes = move.how.strikes
    return [f"Attack {at + 1}" for at in range(strikes)] if strikes > 1 else [""]


def to_hit(target: str) -> str:
    return f"To hit {target}" if target else "To hit"


def rider_name(edge: Edge) -> str:
    return f"{edge.name}, on a critical hit" if edge.rider.when == "critical" else edge.name


def _rider_roll(edge: Edge, strike: Strike) -> tuple[str, str]:
    return "" if edge.rider.once_per_turn else strike.name, rider_name(edge)


def sides_of(text: str) -> tuple[int, ...]:
    """Of each die: `2d6+1d8` gives 6, 6 and 8. Parsing holds them to the limits of any roll."""
    pools = (each.partition("d") for each in parse(text).text.split("+")) if text else ()
    return tuple(int(sides) for count, _, sides in pools for _die in range(int(count)))


def throw(text: str, dice: Dice) -> Faces:
    return tuple(Face(sides, dice.roll(sides)) for sides in sides_of(text))


def _key(edge: Edge) -> tuple[str, int]:
    """Two equal riders each have their own dice, and each stays one object through an attack."""
    return edge.name, id(edge.rider)


def roll_strikes(
    move: Move, aims: list[tuple[Situation, list[Edge]]], called: Sequence[str], dice: AttackDice
) -> list[Strike]:
    """Every die of every strike is rolled before any result is known: the d20s, then the damage,
    then the riders, with critical dice for a 20. `called` has the form's name for each target.
    """
    strikes = [
        Strike(name, [dice.named(name, to_hit(each)).roll(20) for each in called])
        for name in strike_names(move)
    ]
    if not move.damage:
        return strikes
    for each in strikes:
        each.damage = throw(move.damage.dice, dice.named(each.name, DAMAGE))
    lucky = [each for each in strikes if 20 in each.d20s]
    for situation, edges in aims:
        for edge in replace(situation, critical=True).edges() if lucky else edges:
            if text := edge.rider.dice:
                _throw_rider(edge, text, lucky if edge.rider.when == "critical" else strikes, dice)
    return strikes


def _throw_rider(edge: Edge, text: str, strikes: list[Strike], dice: AttackDice) -> None:
    """Once, however many targets it applies to."""
    key = _key(edge)
    if key not in strikes[0].riders:
        shared: Faces = ()
        for each in strikes:
            each.riders[key] = shared or throw(text, dice.named(*_rider_roll(edge, each)))
            shared = each.riders[key] if edge.rider.once_per_turn else ()


def _rider_faces(edge: Edge, strike: Strike, dice: AttackDice) -> Faces:
    """A rider that an earlier strike brought into play has not been rolled yet."""
    if not edge.rider.dice:
        return ()
    roll = _rider_roll(edge, strike)
    faces = strike.riders.get(_key(edge)) or throw(edge.rider.dice, dice.named(*roll))
    dice.count(*roll)
    return faces


def work_out(
    situation: Situation, strike: Strike, riders: list[Edge], dice: AttackDice, hit: bool
) -> Blow:
    move = situation.move
    assert move, "only a move deals damage"
    assert move.damage, "only a move with damage deals it"
    blow = Blow(
        strike.damage, [*move.damage.parts, *modifiers.effects_on(situation.user, "damage")]
    )
    dice.count(strike.name, DAMAGE)
    critical: Faces = ()
    for edge in riders:
        if edge.rider.when == "critical":
            critical += _rider_faces(edge, strike, dice)
        else:
            blow.faces += _rider_faces(edge, strike, dice)
        if text := edge.rider.dice:
            blow.parts.append(Part(f"{edge.name} ({text} among the dice)", edge.rider.damage))
        elif edge.rider.damage:
            blow.parts.append(Part(edge.name, edge.rider.damage))
    if situation.critical and blow.faces:
        more = sum(each.sides - each.value for each in blow.faces)
        blow.parts.append(Part("Critical: dice at their most", more))
    blow.faces += critical
    _lessen(blow, situation, move, hit)
    return blow


def _lessen(blow: Blow, situation: Situation, move: Move, hit: bool) -> None:
    """By halving, and then by resistance."""
    if not hit:
        blow.halve("Half on a miss")
    if situation.user.has(Condition.WEAKENED):
        blow.halve("Weakened")
    if (how := move.how.damage) and (total := blow.total) > 0:
        target = situation.target
        blow.parts += modifiers.resistances(target, how.element, total, pierce=how.pierce)
        blow.healing = total if modifiers.absorbs(target, how.element, pierce=how.pierce) else 0
    if (total := blow.total) < 0:
        blow.parts.append(Part("Never below 0", -total))
