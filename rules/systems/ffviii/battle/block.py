"""A combatant's numbers and moves, as they were when it joined."""

from dataclasses import dataclass, field
from functools import cached_property

from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import Junction, Ledger, total
from rules.systems.ffviii.schema import Traits
from rules.systems.ffviii.terms import Menu


@dataclass(frozen=True)
class StatBlock:
    """Frozen as the combatant joins. It may `parry` with that skill."""

    title: str
    ledger: Ledger
    moves: tuple[Move, ...]
    traits: Traits = field(default_factory=Traits)
    parry: str = "dodge"
    junctions: tuple[Junction, ...] = ()
    holds: tuple[str, ...] = ()
    counters: tuple[Move, ...] = ()
    boss: bool = False

    def __hash__(self) -> int:
        return hash((self.title, self.most_hp))

    @cached_property
    def most_hp(self) -> int:
        return max(total(self.ledger["hp"]), 1)

    @cached_property
    def by_key(self) -> dict[str, Move]:
        return {each.key: each for each in self.moves}

    @cached_property
    def limit(self) -> Move | None:
        return next((each for each in self.moves if each.menu == Menu.LIMIT), None)
