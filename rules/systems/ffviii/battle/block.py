"""A combatant's numbers: as they were when it joined, and as they stand now."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from rules.shapes.records import quick
from rules.shapes.stats import Part, Stat
from rules.systems.ffviii.deeds import TOUGHNESS, Deed
from rules.systems.ffviii.numbers import Junction, Ledger, Numbers, total
from rules.systems.ffviii.schema import Traits
from rules.systems.ffviii.terms import BLINDNESS, OUT_OF_REACH, Attribute, Element, Menu, Status

MOST_STANCES = 1000
_WARDS = {"physical": Status.PROTECT, "magic": Status.SHELL}
_BLIND = Part("Blind", -BLINDNESS)


@dataclass(frozen=True)
class Block:
    """Frozen as the combatant joins. It may `parry` with that skill."""

    title: str
    ledger: Ledger
    deeds: tuple[Deed, ...]
    traits: Traits = field(default_factory=Traits)
    parry: str = "dodge"
    junctions: tuple[Junction, ...] = ()
    holds: tuple[str, ...] = ()
    counters: tuple[Deed, ...] = ()
    boss: bool = False

    @cached_property
    def most_hp(self) -> int:
        return max(total(self.ledger["hp"]), 1)

    @cached_property
    def by_key(self) -> dict[str, Deed]:
        return {each.key: each for each in self.deeds}

    @cached_property
    def limit(self) -> Deed | None:
        return next((each for each in self.deeds if each.menu == Menu.LIMIT), None)

    @cached_property
    def bare(self) -> Stance:
        """With no junction and under no effect."""
        return Stance(self, Numbers(self.ledger, (), {}), frozenset())

    @cached_property
    def stances(self) -> dict[Hashable, Stance]:
        """Those worked out so far, by the junctioned stocks and the effects that make each."""
        return {}


@quick
@dataclass(frozen=True, slots=True)
class Reach:
    """A rolled deed in someone's hands. `aim` and `might` are the sums of `value` and `force`."""

    deed: Deed
    value: Stat
    force: tuple[Part, ...]
    aim: int
    might: int


@quick
@dataclass(frozen=True, slots=True)
class Cover:
    """What one manner of attack meets. `mark` is the sum of `defence`.

    Each of the `halves` adds or takes away half of the damage so far. A flier is `clear` of earth.
    """

    defence: Stat
    mark: int
    toughness: Part
    halves: tuple[tuple[str, int], ...]
    clear: bool


class Stance:
    """A block under its junctions and effects. Each figure is worked out once, when first asked."""

    def __init__(self, block: Block, numbers: Numbers, statuses: frozenset[str]) -> None:
        self.block, self.numbers, self.statuses = block, numbers, statuses
        self._reaches: dict[str, Reach] = {}
        self._covers: dict[str, Cover] = {}

    @cached_property
    def defence(self) -> Stat:
        return self.numbers.defence(self.block.parry, asleep=Status.SLEEP in self.statuses)

    @cached_property
    def magic(self) -> int:
        return total(self.numbers.of(Attribute.MAGIC))

    @cached_property
    def speed(self) -> Stat:
        return self.numbers.attribute(Attribute.SPEED)

    @cached_property
    def drawing(self) -> Stat:
        parts = self.numbers.action_value("drawing", Attribute.MAGIC)
        return Stat(parts, label="Draw Action Value")

    def reach(self, deed: Deed) -> Reach:
        found = self._reaches.get(deed.key)
        if found is None or found.deed is not deed:
            found = self._reaches[deed.key] = self._reach(deed)
        return found

    def cover(self, deed: Deed) -> Cover:
        found = self._covers.get(deed.manner)
        if found is None:
            found = self._covers[deed.manner] = self._cover(deed)
        return found

    def _reach(self, deed: Deed) -> Reach:
        blind = deed.art.roll == "physical" and Status.BLIND in self.statuses
        value = deed.action_value(self.numbers, *((_BLIND,) if blind else ()))
        force = deed.force(self.numbers)
        return Reach(deed, value, force, value.value, total(force))

    def _cover(self, deed: Deed) -> Cover:
        art, traits = deed.art, self.block.traits
        defence = self.numbers.magic_defence() if art.roll == "magic" else self.defence
        if deed.close and traits.flying:
            defence = defence.plus(Part("Flying", OUT_OF_REACH))
        attribute, ward = TOUGHNESS[art.roll], _WARDS[art.roll]
        toughness = Part(f"Target's {attribute.capitalize()}", -total(self.numbers.of(attribute)))
        halves = [(f"Weak to {art.element}", 1)] if art.element in traits.weak else []
        halves += [(f"Resists {art.element}", -1)] if art.element in traits.resists else []
        halves += [(ward.capitalize(), -1)] if ward in self.statuses else []
        clear = traits.flying and art.element == Element.EARTH
        return Cover(defence, defence.value, toughness, tuple(halves), clear)
