"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.shapes.fighting import Fighter
from rules.shapes.stats import Part, Stat
from rules.systems.destiny.battle.board import LEFT, Square
from rules.systems.destiny.deeds import Deed, Mod, Reaction
from rules.systems.destiny.schema.effects import Boost, Lingering
from rules.systems.destiny.schema.entries import Story
from rules.systems.destiny.terms import Ailment, Element

Out = Literal["", "defeated", "fled", "surrendered"]
_NOTHING = Stat(())


@dataclass(frozen=True, slots=True)
class Block:
    """A combatant's numbers, frozen as it joins. `stats` has the keys of `STATS`."""

    title: str
    stats: dict[str, Stat]
    deeds: tuple[Deed, ...]
    mods: tuple[Mod, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    resists: tuple[Element, ...] = ()
    weak: tuple[Element, ...] = ()
    immune: tuple[Ailment, ...] = ()
    flanks: bool = False
    boss: bool = False


@dataclass(frozen=True, slots=True)
class Lasting:
    """An effect that holds through the tick `until`. `name` caused it, and `source` used that."""

    name: str
    effect: Annotated[Lingering, Field(discriminator="do")]
    source: str
    until: int


@dataclass(frozen=True, slots=True)
class Combatant(Fighter):
    """A hidden monster is off the board and the track, where it would be in someone's way.

    `ailments` gives each one's potency, and `used` counts consumables. It has `entered` once its
    triggers for the start of a battle have had their go. `place` is where the GM had it line up.
    """

    block: Block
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
    lasting: tuple[Lasting, ...] = ()
    used: dict[str, int] = field(default_factory=dict)
    gil: int = 0
    entered: bool = False
    place: str = ""

    @property
    def present(self) -> bool:
        return not (self.hidden or self.out)

    def most(self, key: str) -> int:
        return max(self.block.stats.get(key, _NOTHING).value, 0)

    def boosts(self, key: str) -> list[Part]:
        found = ((each.name, each.effect) for each in self.lasting)
        return [
            Part(name, it.amount) for name, it in found if isinstance(it, Boost) and it.stat == key
        ]

    def stat(self, key: str) -> Stat:
        return self.block.stats.get(key, _NOTHING).plus(*self.boosts(key))

    def under(self, kind: str) -> Lasting | None:
        return next((each for each in self.lasting if each.effect.do == kind), None)


@dataclass(frozen=True, slots=True)
class Happening:
    """An Event on the track: a story, or the poison of its `victim`."""

    id: str
    tick: int
    story: Story
    victim: str = ""


@dataclass(frozen=True, slots=True)
class State:
    """The heroes have `outlasted` a battle that an Event ended with one of them standing."""

    version: Literal[1]
    combatants: tuple[Combatant, ...] = ()
    events: tuple[Happening, ...] = ()
    begun: bool = False
    now: int = 0
    setup: str = "normal"
    ending: str = ""
    counted: tuple[str, ...] = ()
    outlasted: bool = False

    def find(self, who: str) -> Combatant | None:
        return next((each for each in self.combatants if each.id == who), None)

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.combatants if each.present]

    @property
    def up(self) -> list[Combatant]:
        """Whose token is next. Heroes come first on a tick; a tied side settles its own order."""
        due = [each for each in self.present if each.tick is not None and each.tick <= self.now]
        leading = [each for each in due if each.hero] or due
        return leading if self.begun and not self.ending else []


def taken(combatants: Iterable[Combatant]) -> set[Square]:
    return {each.square for each in combatants if each.present and not each.square.is_escape}
