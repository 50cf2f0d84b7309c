"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rules.core.combat.battle import Beaten
from rules.core.combat.storage import StoredOnce
from rules.core.combat.working_state import Fighter
from rules.core.stats import Part, Stat
from rules.systems.destiny.abilities import Ability, Mod, Reaction, modified
from rules.systems.destiny.battle.board import ESCAPES, LEFT, Square
from rules.systems.destiny.schema.effects import TimedEffect
from rules.systems.destiny.schema.entries import TrackStory
from rules.systems.destiny.terms import Ailment, Element

Out = Literal["", "defeated", "fled", "surrendered"]
_NOTHING = Stat(())
PURSE_A_LEVEL, BOSS_PURSES = 25, 3


@dataclass(frozen=True)
class StatBlock:
    """A combatant's numbers, frozen as it joins. `stats` has the keys of `STATS`."""

    title: str
    stats: dict[str, Stat]
    abilities: tuple[Ability, ...]
    mods: tuple[Mod, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    resists: tuple[Element, ...] = ()
    weak: tuple[Element, ...] = ()
    immune: tuple[Ailment, ...] = ()
    flanks: bool = False
    boss: bool = False
    level: int = 1

    # By identity, so that the policy can remember what it has worked out about a block.
    __hash__ = object.__hash__

    @cached_property
    def totals(self) -> dict[str, int]:
        return {key: stat.value for key, stat in self.stats.items()}

    @property
    def caster(self) -> bool:
        """Whether a spell hits harder than its first attack."""
        spells = (each.art.damage[0] for each in self.abilities if each.sort == "spell")
        return self.abilities[0].art.damage[0] < max(spells, default=0)

    def ability(self, key: str) -> Ability | None:
        return next((each for each in self.abilities if each.id == key), None)

    @cached_property
    def modified(self) -> dict[tuple[str, str], Ability]:
        """Each basic attack with each modification, by their two ids."""
        attacks = (each for each in self.abilities if each.sort == "attack")
        return {(it.id, mod.id): modified(it, mod) for it in attacks for mod in self.mods}


@dataclass(frozen=True, slots=True)
class ActiveEffect:
    """An effect that holds through the tick `until`. `name` caused it, and `source` used that."""

    name: str
    effect: Annotated[TimedEffect, Field(discriminator="do")]
    source: str
    until: int


@dataclass(frozen=True, slots=True)
class Combatant(Fighter):
    """A hidden monster is off the board and the track, where it would be in someone's way.

    `ailments` gives each one's potency, and `used` counts consumables. It has `entered` once its
    triggers for the start of a battle have had their go. `place` is where the GM had it line up.
    `borrowed_hp` and `borrowed_mp` are the part of a hero's points that ends with the battle, and
    `robbed` is the gil that has been stolen from it.
    """

    block: StoredOnce[StatBlock]
    hp: int
    mp: int
    square: Square
    facing: int = LEFT
    focus: int = 0
    tick: int | None = None
    out: Out = ""
    dead: bool = False
    yielding: bool = False
    truce: bool = False
    was_low: bool = False
    ailments: dict[Ailment, int] = field(default_factory=dict)
    effects: tuple[ActiveEffect, ...] = ()
    used: dict[str, int] = field(default_factory=dict)
    gil: int = 0
    entered: bool = False
    place: str = ""
    borrowed_hp: int = 0
    borrowed_mp: int = 0
    robbed: int = 0

    @property
    def present(self) -> bool:
        return not (self.hidden or self.out)

    @property
    def spoils(self) -> tuple[Beaten, ...]:
        if self.hero or self.out not in ("defeated", "surrendered"):
            return ()
        status = self.out if self.out == "surrendered" else ""
        return (Beaten(self.name, self.kind, 0, self.block.boss, self.hidden, status),)

    @property
    def can_be_revived(self) -> bool:
        return self.out == "defeated" and not self.dead

    @property
    def purse(self) -> int:
        """The gil that is left to steal."""
        purses = BOSS_PURSES if self.block.boss else 1
        return PURSE_A_LEVEL * self.block.level * purses - self.robbed

    def most(self, key: str) -> int:
        return max(self.block.totals.get(key, 0), 0)

    def left(self, item: Ability) -> int:
        return max(item.owned - self.used.get(item.id, 0), 0)

    def boosts(self, key: str) -> list[Part]:
        return [
            Part(each.name, each.effect.amount)
            for each in self.effects
            if each.effect.do == "boost" and each.effect.stat == key
        ]

    def stat(self, key: str) -> Stat:
        """What only an ability has, such as `attack`, is its boosts alone."""
        return self.block.stats.get(key, _NOTHING).plus(*self.boosts(key))

    def total(self, key: str) -> int:
        return self.stat(key).value

    def under(self, kind: str) -> ActiveEffect | None:
        return next((each for each in self.effects if each.effect.do == kind), None)


@dataclass(frozen=True, slots=True)
class TrackMarker:
    """An Event on the track: a story, or the poison of its `victim`."""

    id: str
    tick: int
    story: TrackStory
    victim: str = ""


@dataclass(frozen=True)
class State:
    """The heroes have `outlasted` a battle that an Event ended with one of them standing."""

    combatants: tuple[Combatant, ...] = ()
    markers: tuple[TrackMarker, ...] = ()
    begun: bool = False
    now: int = 0
    setup: str = "normal"
    ending: str = ""
    counted: tuple[str, ...] = ()
    outlasted: bool = False
    # The tick of the first turn, which for the quick is before 0.
    began: int = 0
    removed: tuple[Beaten, ...] = ()

    def find(self, who: str) -> Combatant | None:
        return next((each for each in self.combatants if each.id == who), None)

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.combatants if each.present]

    @cached_property
    def up(self) -> list[Combatant]:
        """Whose token is next. Heroes come first on a tick; a tied side settles its own order."""
        if self.ending or not self.begun:
            return []
        due = [it for it in self.present if it.tick is not None and it.tick <= self.now]
        return [it for it in due if it.hero] or due

    def is_up(self, it: Combatant) -> bool:
        return any(each.id == it.id for each in self.up)


def taken(combatants: Iterable[Combatant]) -> set[Square]:
    return {each.square for each in combatants if each.present}.difference(ESCAPES)
