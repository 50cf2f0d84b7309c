"""The circumstances of an attack or an effect, and what they do to an attack roll."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.shapes.records import replace
from rules.shapes.stats import Part, Stat
from rules.systems.ffd20.battle import melee, modifiers
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect
from rules.systems.ffd20.terms import Condition, Defense, Element

C = Condition
E = TypeVar("E", bound=Effect)
TICKS = {
    "advantage": Part("Combat advantage", 2),
    "charge": Part("Charge", 1),
    "cover": Part("Cover", -2),
    "superior-cover": Part("Superior cover", -5),
    "concealment": Part("Concealment", -2),
    "total-concealment": Part("Total concealment", -5),
}
_WORSE = {"cover": "superior-cover", "concealment": "total-concealment"}
_UNJUDGED = ("always", "target-down")
_PRONE, _MARKED = C.PRONE, C.MARKED
_UNSEEN = frozenset((C.UNSEEN, C.INVISIBLE))
_GRANT_ADVANTAGE = frozenset((C.BLINDED, C.DAZED, C.HELPLESS, C.RESTRAINED, C.EXPOSED))
_ATTACK_PENALTIES = {
    it: Part(it.capitalize(), penalty)
    for it, penalty in ((C.BLINDED, -5), (C.PRONE, -2), (C.RESTRAINED, -2))
}
_OBSCURING = {C.CONCEALED: "concealment", C.INVISIBLE: "total-concealment"}
_OBSCURED = frozenset(_OBSCURING)


class Battlefield(Protocol):
    """A state, or a fight in progress."""

    @property
    def all(self) -> Mapping[str, Combatant]: ...
    @property
    def round(self) -> int: ...
    @property
    def turn(self) -> str: ...


@dataclass(slots=True)
class Scene:
    """A user and a target at one moment, with the move being used if there is one.

    `aimed` is everyone chosen, before any protector steps in.
    """

    field: Battlefield
    user: Combatant
    target: Combatant
    move: Move | None = None
    aimed: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    critical: bool = False

    @property
    def element(self) -> Element | None:
        damage = self.move and self.move.how.damage
        return damage.element if damage else None

    @property
    def advantage(self) -> bool:
        target = self.target
        if (
            "advantage" in self.ticks
            or target.inert
            or not _UNSEEN.isdisjoint(self.user.conditions)
        ):
            return True
        if _PRONE in target.conditions and self.move and self.move.how.reach == "melee":
            return True
        return not _GRANT_ADVANTAGE.isdisjoint(target.conditions)

    def holds(self, when: str) -> bool:
        return when == "always" or _TESTS[when](self)

    def due(self, effects: Iterable[E]) -> list[E]:
        """`target-down` is left to be judged as the effect lands, after any damage."""
        return [each for each in effects if each.when in _UNJUDGED or _TESTS[each.when](self)]

    def edges(self) -> list[Edge]:
        """The riders that apply, with the user's focus worked in."""
        assert self.move, "only a move has riders"
        user, how = self.user, self.move.how
        held = self.move.edges + user.block.edges
        if "rider" in user.kinds:
            held += tuple(
                [Edge(it.name, it.effect.rider) for it in user.lasting if it.effect.do == "rider"]
            )
        found = []
        for each in held:
            rider = each.rider
            fits = self.holds(rider.when) and how.suits(rider)
            if fits and not (rider.once_per_turn and rider_key(each) in user.this_turn):
                found.append(_focused(each, user.focus) if rider.per_focus else each)
        return found

    def attack(self, edges: Iterable[Edge]) -> Stat:
        base = self.move and self.move.attack
        assert base, "only a move with an attack is rolled"
        parts = modifiers.effects_on(self.user, "attack")
        for each in edges:
            if each.rider.attack:
                parts.append(Part(each.name, each.rider.attack))
        if self.user.conditions:
            parts += self._hindrances()
        obscuring = self.target.conditions & _OBSCURED
        return base.plus(*parts, *_ticked(self.ticks, obscuring, self.advantage))

    @property
    def against(self) -> Defense:
        attack = self.move and self.move.how.attack
        assert attack, "only a move with an attack is rolled"
        return attack.vs

    def defense(self) -> Stat:
        return modifiers.defense(self.target, self.against)

    def _hindrances(self) -> list[Part]:
        user = self.user
        parts = [part for it, part in _ATTACK_PENALTIES.items() if it in user.conditions]
        if _MARKED in user.conditions and user.source_of(_MARKED) not in self.aimed:
            parts.append(Part("Marked", -2))
        return parts


@lru_cache(maxsize=256)
def _ticked(
    ticks: tuple[str, ...], obscuring: frozenset[Condition], advantage: bool
) -> tuple[Part, ...]:
    held = {*ticks, *(_OBSCURING[each] for each in obscuring), "advantage" if advantage else ""}
    return tuple(
        replace(part, struck="only the worse counts") if _WORSE.get(key) in held else part
        for key, part in TICKS.items()
        if key in held
    )


def rider_key(edge: Edge) -> str:
    return f"{edge.name}/{edge.rider.when}"


@lru_cache(maxsize=256)
def _focused(edge: Edge, focus: int) -> Edge:
    numbers = {"attack": edge.rider.attack * focus, "damage": edge.rider.damage * focus}
    return Edge(edge.name, edge.rider.model_copy(update=numbers))


def _new_element(it: Scene) -> bool:
    last = it.user.last_element
    return bool(last) and it.element not in (None, Element.PHYSICAL, last)


def _quarry(it: Scene) -> bool:
    return any(each.is_(C.QUARRY) and each.source == it.user.id for each in it.target.lasting)


def _flanked(it: Scene) -> bool:
    return any(each.id != it.user.id for each in melee.near(it.field.all, it.target))


_TESTS: dict[str, Callable[[Scene], bool]] = {
    "advantage": lambda it: it.advantage,
    "charging": lambda it: "charge" in it.ticks,
    "airborne": lambda it: it.user.has(C.AIRBORNE),
    "first-round": lambda it: it.field.round <= 1,
    "lone-target": lambda it: len(it.aimed) == 1,
    "out-of-turn": lambda it: it.field.turn != it.user.id,
    "critical": lambda it: it.critical,
    "new-element": _new_element,
    "same-element": lambda it: bool(it.element) and it.element is it.user.last_element,
    "bloodied": lambda it: it.user.vitals.bloodied,
    "self-bloodied": lambda it: it.user.vitals.bloodied,
    "self-healthy": lambda it: not it.user.vitals.bloodied,
    "self-bolstered": lambda it: it.user.vitals.temp > 0,
    "self-focused": lambda it: it.user.focus > 0,
    "target-bloodied": lambda it: it.target.vitals.bloodied,
    "target-healthy": lambda it: not it.target.vitals.bloodied,
    "target-down": lambda it: it.target.vitals.down,
    "target-marked": lambda it: it.target.source_of(C.MARKED) == it.user.id,
    "target-quarry": _quarry,
    "target-hindered": lambda it: it.target.has(C.SLOWED, C.IMMOBILIZED, C.RESTRAINED, C.PRONE),
    "target-reeling": lambda it: it.target.has(C.BLINDED, C.DAZED, C.STUNNED, C.WEAKENED),
    "target-suffering": lambda it: any(each.effect.do == "ongoing" for each in it.target.lasting),
    "target-flanked": _flanked,
    "target-weak": lambda it: bool(it.element and modifiers.is_vulnerable(it.target, it.element)),
}
