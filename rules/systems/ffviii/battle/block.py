"""A combatant's numbers and deeds, as they were when it joined."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from rules.systems.ffviii.battle.stance import Stance, Workings
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import Junction, Ledger, Numbers, total
from rules.systems.ffviii.schema import Traits
from rules.systems.ffviii.terms import Menu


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
        numbers = Numbers(self.ledger, (), {})
        return Stance(Workings(numbers, self.traits, self.parry, frozenset()), self.deeds)

    @cached_property
    def stances(self) -> dict[Hashable, Stance]:
        """Some that were worked out lately, by the bonuses and statuses that make each."""
        return {}

    @cached_property
    def workings(self) -> dict[Hashable, Workings]:
        """Some that were shown lately, by the stocks and effects that make each."""
        return {}
