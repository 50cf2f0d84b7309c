"""A stat block."""

from dataclasses import dataclass
from functools import cached_property

from rules.core.stats import Stat
from rules.systems.ffd20.battle.repertoire import Repertoire, repertoire
from rules.systems.ffd20.moves import USE, Edge, Move, Reaction
from rules.systems.ffd20.schema.effects import Zone
from rules.systems.ffd20.schema.entries import Resistance, Side
from rules.systems.ffd20.terms import Condition, Defense
from rules.systems.ffd20.vitals import SECOND_WIND

_NO_BONUS = Stat(())
_DEFENSES = tuple(Defense)


@dataclass(frozen=True)
class Block:
    """A combatant's numbers, frozen as it joins. `defenses` are in the order of `Defense`."""

    title: str
    defenses: tuple[Stat, ...]
    initiative: Stat
    speed: Stat
    moves: tuple[Move, ...]
    saves: Stat = _NO_BONUS
    death_saves: Stat = _NO_BONUS
    edges: tuple[Edge, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    resist: tuple[Resistance, ...] = ()
    minion: bool = False
    xp: int = 0
    immune: tuple[Condition, ...] = ()
    size: Side = 1
    flies: bool = False
    auras: tuple[Zone, ...] = ()

    def defense(self, which: Defense) -> Stat:
        return self.defenses[_DEFENSES.index(which)]

    @cached_property
    def recharging(self) -> tuple[Move, ...]:
        return tuple(each for each in self.moves if each.how.recharge)

    @cached_property
    def occasions(self) -> frozenset[str]:
        """What its reaction powers answer."""
        return frozenset(each.how.on for each in self.moves if each.how.on)

    @cached_property
    def moves_by_key(self) -> dict[str, Move]:
        """By the key of the action that uses each."""
        return {USE + each.id: each for each in reversed(self.moves)}

    @cached_property
    def names(self) -> dict[str, str]:
        """Of whatever can be spent, by id."""
        return {SECOND_WIND: "Second wind"} | {each.id: each.name for each in self.moves}

    @cached_property
    def basic_attacks(self) -> tuple[Move, ...]:
        """Those at hand, the surest first."""
        ready = (each for each in self.moves if each.basic and not each.closed)
        return tuple(sorted(ready, key=lambda each: -each.attack.value if each.attack else 0))

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire(self.moves, self.edges)

    @cached_property
    def melee_attack(self) -> Move | None:
        return next((each for each in self.basic_attacks if each.how.reach == "melee"), None)
