"""The circumstances of an attack or an effect, and what they do to an attack roll."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.core.stats import Part
from rules.systems.ffd20.battle import melee, modifiers
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect, Empower
from rules.systems.ffd20.terms import Condition, Element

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
UNJUDGED = ("always", "target-down")
_PRONE, _MARKED, _QUARRY, _AIRBORNE = C.PRONE, C.MARKED, C.QUARRY, C.AIRBORNE
_CONCEALED, _INVISIBLE, _PHYSICAL = C.CONCEALED, C.INVISIBLE, Element.PHYSICAL
_UNSEEN = frozenset((C.UNSEEN, C.INVISIBLE))
_GRANT_ADVANTAGE = frozenset((C.BLINDED, C.DAZED, C.HELPLESS, C.RESTRAINED, C.EXPOSED))
_ATTACK_PENALTIES = tuple(
    (it, Part(it.capitalize(), penalty))
    for it, penalty in ((C.BLINDED, -5), (C.PRONE, -2), (C.RESTRAINED, -2))
)
_HINDERED = frozenset((C.SLOWED, C.IMMOBILIZED, C.RESTRAINED, C.PRONE))
_REELING = frozenset((C.BLINDED, C.DAZED, C.STUNNED, C.WEAKENED))
_DEFYING = Part("Marked", -2)


def tick_for(tick: str, target: str, most_targets: int) -> str:
    """As a form sends it. Where there can be several targets, all but a charge name theirs."""
    return tick if most_targets == 1 or tick == "charge" else f"{tick}:{target}"


def ticks_on(target: str, ticked: tuple[str, ...]) -> tuple[str, ...]:
    """Of all that is ticked on a form, what holds for one target."""
    pairs = (each.partition(":") for each in ticked)
    return tuple(tick for tick, _, whom in pairs if whom in ("", target))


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

    def advantage(self) -> bool:
        target, own = self.target, self.user.conditions
        if "advantage" in self.ticks or target.inert or (own and not _UNSEEN.isdisjoint(own)):
            return True
        if not target.conditions:
            return False
        if _PRONE in target.conditions and self.move and self.move.melee:
            return True
        return not _GRANT_ADVANTAGE.isdisjoint(target.conditions)

    def holds(self, when: str) -> bool:
        return TESTS[when](self)

    def due(self, effects: Iterable[E]) -> list[E]:
        """`target-down` is left to be judged as the effect lands, after any damage."""
        found = []
        for each in effects:
            if each.when in UNJUDGED or TESTS[each.when](self):
                found.append(each)
        return found

    def edges(self) -> list[Edge]:
        """The riders that apply, with the user's focus worked in."""
        user, move = self.user, self.move
        assert move, "only a move has riders"
        held = move.edges + user.block.edges
        for lent in user.lasting if "rider" in user.kinds else ():
            if type(lent.effect) is Empower:
                held += (Edge(lent.name, lent.effect.rider),)
        found = []
        for each in held:
            rider = each.rider
            fits = TESTS[rider.when](self) and move.how.suits(rider)
            if fits and not (rider.once_per_turn and rider_key(each) in user.this_turn):
                found.append(_focused(each, user.focus) if rider.per_focus else each)
        return found

    def on_attack(self, edges: Iterable[Edge]) -> list[Part]:
        """What is added to the move's own attack bonus."""
        user, theirs = self.user, self.target.conditions
        parts = modifiers.effects_on(user, "attack") if "attack" in user.kinds else []
        for each in edges:
            if bonus := each.rider.attack:
                parts.append(modifiers.part(each.name, bonus))
        if user.conditions:
            for condition, penalty in _ATTACK_PENALTIES:
                if condition in user.conditions:
                    parts.append(penalty)
            if _MARKED in user.conditions and user.source_of(_MARKED) not in self.aimed:
                parts.append(_DEFYING)
        parts += _ticked(self.ticks, _CONCEALED in theirs, _INVISIBLE in theirs, self.advantage())
        return parts


@lru_cache(maxsize=256)
def _ticked(
    ticks: tuple[str, ...], concealed: bool, invisible: bool, advantage: bool
) -> tuple[Part, ...]:
    given = {"concealment": concealed, "total-concealment": invisible, "advantage": advantage}
    held = {*ticks, *(key for key, holds in given.items() if holds)}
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
    return bool(last and it.move and it.move.element not in (None, _PHYSICAL, last))


def _same_element(it: Scene) -> bool:
    last = it.user.last_element
    return bool(last and it.move and it.move.element is last)


def _quarry(it: Scene) -> bool:
    for each in it.target.lasting if _QUARRY in it.target.conditions else ():
        if each.source == it.user.id and each.is_(_QUARRY):
            return True
    return False


def _flanked(it: Scene) -> bool:
    near = melee.near(it.field.all, it.target)
    return len(near) > 1 or (len(near) == 1 and near[0].id != it.user.id)


def _weak(it: Scene) -> bool:
    element = it.move and it.move.element
    return modifiers.extremes(it.target, element)[0] > 0 if element else False


TESTS: dict[str, Callable[[Scene], bool]] = {
    "always": lambda it: True,
    "advantage": Scene.advantage,
    "charging": lambda it: "charge" in it.ticks,
    "airborne": lambda it: _AIRBORNE in it.user.conditions,
    "first-round": lambda it: it.field.round <= 1,
    "lone-target": lambda it: len(it.aimed) == 1,
    "out-of-turn": lambda it: it.field.turn != it.user.id,
    "critical": lambda it: it.critical,
    "new-element": _new_element,
    "same-element": _same_element,
    "bloodied": lambda it: it.user.bloodied,
    "self-bloodied": lambda it: it.user.bloodied,
    "self-healthy": lambda it: not it.user.bloodied,
    "self-bolstered": lambda it: it.user.vitals.temp > 0,
    "self-focused": lambda it: it.user.focus > 0,
    "target-bloodied": lambda it: it.target.bloodied,
    "target-healthy": lambda it: not it.target.bloodied,
    "target-down": lambda it: it.target.down,
    "target-marked": lambda it: it.target.source_of(_MARKED) == it.user.id,
    "target-quarry": _quarry,
    "target-hindered": lambda it: not _HINDERED.isdisjoint(it.target.conditions),
    "target-reeling": lambda it: not _REELING.isdisjoint(it.target.conditions),
    "target-suffering": lambda it: "ongoing" in it.target.kinds,
    "target-flanked": _flanked,
    "target-weak": _weak,
}
