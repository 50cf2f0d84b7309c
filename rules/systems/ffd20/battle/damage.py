"""The dice of an attack, and its damage against one target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from rules.core.stats import Part
from rules.dice import Dice, Face, parse
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.terms import Condition

DAMAGE = "Damage"
_WEAKENED = Condition.WEAKENED

# The sides of each die, and what it shows.
Thrown: TypeAlias = tuple[tuple[int, int], ...]


@dataclass(slots=True)
class Throw:
    """The dice of one strike: a d20 for each target, the damage, and each rider's own dice."""

    name: str
    d20s: list[int]
    damage: Thrown
    extra: dict[tuple[str, int], Thrown]


@dataclass(slots=True)
class Blow:
    """The damage to one target, and the dice and the other parts that make it up."""

    total: int
    thrown: Thrown
    parts: list[Part]


class Ahead:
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
    return [f"Attack {at + 1}" for at in range(move.strikes)] if move.strikes > 1 else [""]


def to_hit(target: str) -> str:
    return f"To hit {target}" if target else "To hit"


def rider_name(edge: Edge) -> str:
    return f"{edge.name}, on a critical hit" if edge.rider.when == "critical" else edge.name


def _rider_roll(edge: Edge, strike: Throw) -> tuple[str, str]:
    return "" if edge.rider.once_per_turn else strike.name, rider_name(edge)


@lru_cache(maxsize=256)
def sides_of(text: str) -> tuple[int, ...]:
    """Of each die: `2d6+1d8` gives 6, 6 and 8. Parsing holds them to the limits of any roll."""
    pools = (each.partition("d") for each in parse(text).text.split("+")) if text else ()
    return tuple(int(sides) for count, _, sides in pools for _die in range(int(count)))


def throw(text: str, dice: Dice) -> Thrown:
    thrown = []
    for sides in sides_of(text):
        thrown.append((sides, dice.roll(sides)))
    return tuple(thrown)


def faces(thrown: Thrown) -> tuple[Face, ...]:
    return tuple([Face(sides, value) for sides, value in thrown])


def _key(edge: Edge) -> tuple[str, int]:
    """A rider is slow to hash, and stays the same object throughout an attack."""
    return edge.name, id(edge.rider)


def throws(
    move: Move, aims: list[tuple[Scene, list[Edge]]], called: Sequence[str], dice: Ahead
) -> list[Throw]:
    """Every die of every strike is rolled before any result is known: the d20s, then the damage,
    then the riders, with critical dice for a 20. `called` has the form's name for each target.
    """
    thrown, lucky = [], []
    for strike in strike_names(move):
        d20s = [dice.named(strike, to_hit(name)).roll(20) for name in called]
        thrown.append(Throw(strike, d20s, (), {}))
    if not move.damage:
        return thrown
    for each in thrown:
        each.damage = throw(move.damage.dice, dice.named(each.name, DAMAGE))
        if 20 in each.d20s:
            lucky.append(each)
    for scene, edges in aims:
        for edge in _if_critical(scene) if lucky else edges:
            if text := edge.rider.dice:
                _throw_rider(edge, text, lucky if edge.rider.when == "critical" else thrown, dice)
    return thrown


def _if_critical(it: Scene) -> list[Edge]:
    return Scene(it.field, it.user, it.target, it.move, it.aimed, it.ticks, critical=True).edges()


def _throw_rider(edge: Edge, text: str, strikes: list[Throw], dice: Ahead) -> None:
    """Once, however many targets it applies to."""
    key = _key(edge)
    if key not in strikes[0].extra:
        shared: Thrown = ()
        for each in strikes:
            each.extra[key] = shared or throw(text, dice.named(*_rider_roll(edge, each)))
            shared = each.extra[key] if edge.rider.once_per_turn else ()


def reckon(scene: Scene, strike: Throw, riders: list[Edge], dice: Ahead, hit: bool) -> Blow:
    user, move = scene.user, scene.move
    assert move, "only a move deals damage"
    assert move.damage, "only a move with damage deals it"
    thrown, parts = strike.damage, [*move.damage.parts]
    dice.count(strike.name, DAMAGE)
    critical: Thrown = ()
    if "damage" in user.kinds:
        parts += modifiers.effects_on(user, "damage")
    for edge in riders:
        text, amount = edge.rider.dice, edge.rider.damage
        if text:
            # A rider that an earlier strike brought into play has not been rolled yet.
            roll = _rider_roll(edge, strike)
            extra = strike.extra.get(_key(edge)) or throw(text, dice.named(*roll))
            dice.count(*roll)
            if edge.rider.when == "critical":
                critical += extra
            else:
                thrown += extra
        if text or amount:
            parts.append(_rider_part(edge.name, text, amount))
    if scene.critical and thrown:
        parts.append(Part("Critical: dice at their most", sum(most - it for most, it in thrown)))
    thrown += critical
    total = modifiers.total_of(parts)
    for _, value in thrown:
        total += value
    return Blow(_lessened(total, parts, scene, move, hit), thrown, parts)


@lru_cache(maxsize=256)
def _rider_part(name: str, dice: str | None, amount: int) -> Part:
    return Part(f"{name} ({dice} among the dice)" if dice else name, amount)


def _lessened(total: int, parts: list[Part], scene: Scene, move: Move, hit: bool) -> int:
    """By halving and then resistance, which are added to `parts`."""
    target, element = scene.target, move.element
    if not hit and total > 0:
        parts.append(Part("Half on a miss", total // 2 - total))
        total //= 2
    if _WEAKENED in scene.user.conditions and total > 0:
        parts.append(Part("Weakened", total // 2 - total))
        total //= 2
    if element and total > 0 and (target.warded or element in target.block.resisted):
        pierce = bool(move.how.damage and move.how.damage.pierce)
        changes = modifiers.resistances(target, element, total, pierce=pierce)
        parts += changes
        total += modifiers.total_of(changes)
    if total < 0:
        parts.append(Part("Never below 0", -total))
        return 0
    return total
