"""A combatant's numbers and deeds, as they were when it joined."""

from dataclasses import dataclass, field
from functools import cached_property

from rules.systems.ffviii.battle.stance import Workings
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

    def __hash__(self) -> int:
        return hash(self.title)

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
    def bare(self) -> Workings:
        """With no junction and under no effect."""
        numbers = Numbers(self.ledger, (), {})
        return Workings(numbers, self.traits, self.parry, frozenset())
