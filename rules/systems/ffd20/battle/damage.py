"""The dice of an attack, and its damage against one target."""

from dataclasses import dataclass

from rules.dice import Dice, Face, Roll, roll
from rules.shapes.events import Rolled
from rules.shapes.records import quick, replace
from rules.shapes.stats import Part, stacked
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.terms import Condition

_WEAKENED = Condition.WEAKENED


@quick
@dataclass(frozen=True, slots=True)
class Throw:
    """The dice of one strike: a d20 for each target, the damage, and each rider's own dice."""

    d20s: list[int]
    damage: tuple[Face, ...]
    extra: dict[Edge, Roll]


def throws(move: Move, scenes: list[Scene], dice: Dice) -> list[Throw]:
    """Every die of every strike is rolled before any result is known: the d20s, then the damage,
    then the riders, with critical dice for a 20. So the faces that a player may type say nothing
    about a defence.
    """
    d20s = [[dice.roll(20) for _ in scenes] for _ in range(move.how.strikes)]
    text = move.damage and move.damage.dice
    thrown = [Throw(each, roll(text, dice).faces if text else (), {}) for each in d20s]
    if move.damage:
        _throw_riders(thrown, scenes, dice)
    return thrown


def _throw_riders(thrown: list[Throw], scenes: list[Scene], dice: Dice) -> None:
    lucky = [each for each in thrown if 20 in each.d20s]
    hoped = [replace(each, critical=True) for each in scenes] if lucky else scenes
    for edge in dict.fromkeys([it for each in hoped for it in each.edges() if it.rider.dice]):
        text = edge.rider.dice or "0"
        shared = roll(text, dice) if edge.rider.once_per_turn else None
        for throw in lucky if edge.rider.when == "critical" else thrown:
            throw.extra[edge] = shared or roll(text, dice)


def rolled(scene: Scene, throw: Throw, riders: list[Edge], dice: Dice, *, hit: bool) -> Rolled:
    base = scene.move and scene.move.damage
    assert base, "only a move with damage deals it"
    faces = throw.damage
    critical_faces: tuple[Face, ...] = ()
    for edge in riders:
        if edge.rider.dice:
            # A rider that an earlier strike brought into play was not among the typed faces.
            extra = throw.extra.get(edge) or roll(edge.rider.dice, dice.aside)
            if edge.rider.when == "critical":
                critical_faces += extra.faces
            else:
                faces += extra.faces
    more = modifiers.effects_on(scene.user, "damage")
    if riders:
        more += _rider_parts(riders)
    parts = list(stacked((*base.parts, *more)) if more else base.parts)
    if scene.critical and faces:
        parts.append(Part("Critical: dice at their most", sum(f.sides - f.value for f in faces)))
    faces += critical_faces
    shown = sum([face.value for face in faces])
    final = _lessened(parts, shown, scene, hit=hit)
    return Rolled(base.label, shown + modifiers.total_of(final), faces, final, scene.user.secret)


def _rider_parts(riders: list[Edge]) -> list[Part]:
    return [
        Part(f"{it.name} ({it.rider.dice} among the dice)" if it.rider.dice else it.name, amount)
        for it in riders
        if (amount := it.rider.damage) or it.rider.dice
    ]


def _lessened(parts: list[Part], shown: int, scene: Scene, *, hit: bool) -> tuple[Part, ...]:
    """With halving and then resistance."""
    damage = scene.move and scene.move.how.damage
    assert damage, "only a move with damage deals it"
    total = shown + modifiers.total_of(parts)
    for label, halved in (
        ("Half on a miss", not hit),
        ("Weakened", _WEAKENED in scene.user.conditions),
    ):
        if halved and total > 0:
            parts.append(Part(label, total // 2 - total))
            total //= 2
    if total > 0:
        parts += modifiers.resistances(scene.target, damage.element, total, pierce=damage.pierce)
    return modifiers.never_below_zero(parts, shown)
