"""The circumstances of an attack or an effect, and what they do to an attack roll."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from rules.core.stats import Part
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.positions import Positions, foes_in_melee
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect
from rules.systems.ffd20.terms import Condition, Element

E = TypeVar("E", bound=Effect)
TICKS = {
    "advantage": Part("Combat advantage", 2),
    "charge": Part("Charge", 1),
    "cover": Part("Cover", -2),
    "superior-cover": Part("Superior cover", -5),
    "concealment": Part("Concealment", -2),
    "total-concealment": Part("Total concealment", -5),
}
# With those that only a map works out.
PARTS = {"flanking": Part("Flanking", 2)} | TICKS | {"long-range": Part("Long range", -2)}
_WORSE = {"cover": "superior-cover", "concealment": "total-concealment"}
_HAVE_ADVANTAGE = frozenset((Condition.UNSEEN, Condition.INVISIBLE))
_GRANT_ADVANTAGE = frozenset(
    (
        Condition.BLINDED,
        Condition.DAZED,
        Condition.HELPLESS,
        Condition.RESTRAINED,
        Condition.EXPOSED,
    )
)
_ATTACK_PENALTIES = {Condition.BLINDED: -5, Condition.PRONE: -2, Condition.RESTRAINED: -2}
_HINDERED = frozenset(
    (Condition.SLOWED, Condition.IMMOBILIZED, Condition.RESTRAINED, Condition.PRONE)
)
_REELING = frozenset((Condition.BLINDED, Condition.DAZED, Condition.STUNNED, Condition.WEAKENED))


class Battlefield(Protocol):
    """A state, or a fight in progress."""

    @property
    def all(self) -> Mapping[str, Combatant]: ...
    @property
    def round(self) -> int: ...
    @property
    def turn(self) -> str: ...
    @property
    def positions(self) -> Positions: ...


@dataclass(slots=True)
class Situation:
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
        return (
            "advantage" in self.ticks
            or "flanking" in self.ticks
            or self.user.has_any(_HAVE_ADVANTAGE)
            or self.target.inert
            or self.target.has_any(_GRANT_ADVANTAGE)
            or bool(self.target.has(Condition.PRONE) and self.move and self.move.melee)
        )

    def holds(self, when: str) -> bool:
        return _TESTS[when](self)

    def due(self, effects: Iterable[E]) -> list[E]:
        return [each for each in effects if self.is_due(each)]

    def is_due(self, effect: Effect) -> bool:
        """`target-down` is left to be judged as the effect lands, after any damage."""
        return effect.when == "target-down" or self.holds(effect.when)

    def edges(self) -> list[Edge]:
        """The riders that apply, with the user's focus worked in."""
        assert self.move, "only a move has riders"
        return [
            _focused(each, self.user.focus) if each.rider.per_focus else each
            for each in riders_for(self.user, self.move)
            if self.holds(each.rider.when) and not is_used_up(each, self.user)
        ]

    def on_attack(self, edges: Iterable[Edge]) -> list[Part]:
        """What is added to the move's own attack bonus."""
        user = self.user
        parts = modifiers.effects_on(user, "attack")
        parts += [Part(each.name, each.rider.attack) for each in edges if each.rider.attack]
        parts += [Part(it.capitalize(), by) for it, by in _ATTACK_PENALTIES.items() if user.has(it)]
        if user.has(Condition.MARKED) and user.source_of(Condition.MARKED) not in self.aimed:
            parts.append(Part("Marked", -2))
        return parts + self._ticked()

    def _ticked(self) -> list[Part]:
        given = {
            "concealment": self.target.has(Condition.CONCEALED),
            "total-concealment": self.target.has(Condition.INVISIBLE),
            "advantage": self.advantage(),
        }
        held = [key for key in PARTS if key in self.ticks or given.get(key)]
        if "flanking" in held:
            held.remove("advantage")
        return [
            replace(PARTS[key], struck="only the worse counts")
            if _WORSE.get(key) in held
            else PARTS[key]
            for key in held
        ]


def riders_for(user: Combatant, move: Move) -> list[Edge]:
    """Its own, its user's and those lent to its user, whatever the circumstances."""
    lent = [
        Edge(each.name, each.effect.rider) for each in user.effects if each.effect.do == "rider"
    ]
    return [each for each in (*move.edges, *user.block.edges, *lent) if move.how.suits(each.rider)]


def rider_key(edge: Edge) -> str:
    return f"{edge.name}/{edge.rider.when}"


def is_used_up(edge: Edge, user: Combatant) -> bool:
    return edge.rider.once_per_turn and rider_key(edge) in user.this_turn


def protector(field: Battlefield, target: Combatant, aimed: tuple[str, ...]) -> Combatant:
    """Who takes an attack aimed at `target`: its protector if it is covered, or else itself."""
    guard = field.all.get(target.source_of(Condition.COVERED))
    if not guard or guard.friendly != target.friendly or guard.id in aimed:
        return target
    able = not (guard.inert or guard.hidden or guard.airborne)
    return guard if able and field.positions.reaches(guard, target) else target


def _focused(edge: Edge, focus: int) -> Edge:
    numbers = {"attack": edge.rider.attack * focus, "damage": edge.rider.damage * focus}
    return Edge(edge.name, edge.rider.model_copy(update=numbers))


def _new_element(it: Situation) -> bool:
    last = it.user.last_element
    return bool(last and it.move and it.move.element not in (None, Element.PHYSICAL, last))


def _same_element(it: Situation) -> bool:
    last = it.user.last_element
    return bool(last and it.move and it.move.element is last)


def _quarry(it: Situation) -> bool:
    return any(e.source == it.user.id and e.is_(Condition.QUARRY) for e in it.target.effects)


def _flanked(it: Situation) -> bool:
    return any(each.id != it.user.id for each in foes_in_melee(it.field.positions, it.target))


def _weak(it: Situation) -> bool:
    element = it.move and it.move.element
    return modifiers.extremes(it.target, element)[0] > 0 if element else False


_TESTS: dict[str, Callable[[Situation], bool]] = {
    "always": lambda it: True,
    "advantage": Situation.advantage,
    "charging": lambda it: "charge" in it.ticks,
    "airborne": lambda it: it.user.has(Condition.AIRBORNE),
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
    "target-marked": lambda it: it.target.source_of(Condition.MARKED) == it.user.id,
    "target-quarry": _quarry,
    "target-hindered": lambda it: it.target.has_any(_HINDERED),
    "target-reeling": lambda it: it.target.has_any(_REELING),
    "target-suffering": lambda it: any(each.effect.do == "ongoing" for each in it.target.effects),
    "target-flanked": _flanked,
    "target-weak": _weak,
}
