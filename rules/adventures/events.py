"""What happens in a run. `who` is a hero's id, and `name` what they are called.

A `key` is the id of one of the adventure's cast, key items or quests.
"""

from dataclasses import dataclass, replace
from typing import Self

from rules.adventures.schema.parts import Ending
from rules.adventures.state import Progress
from rules.core.combat.events import Event, PublicEvent
from rules.core.log import LogLine, Rolled
from rules.grid.squares import Square


@dataclass(frozen=True)
class HeroEvent(PublicEvent):
    who: str
    name: str


@dataclass(frozen=True)
class Began(PublicEvent):
    adventure: str


@dataclass(frozen=True)
class Ended(PublicEvent):
    adventure: str
    good: bool


@dataclass(frozen=True)
class Arrived(PublicEvent):
    title: str


@dataclass(frozen=True)
class Said(PublicEvent):
    """Narration has no speaker."""

    speaker: str
    text: str


@dataclass(frozen=True)
class Met(PublicEvent):
    person: str
    key: str


@dataclass(frozen=True)
class HandedOut(PublicEvent):
    title: str


@dataclass(frozen=True)
class Voted(HeroEvent):
    label: str


@dataclass(frozen=True)
class Chosen(PublicEvent):
    label: str


@dataclass(frozen=True)
class Recalled(PublicEvent):
    """A sentence for the recap."""

    text: str


@dataclass(frozen=True)
class Tried(HeroEvent):
    """A hero's check or save, or a trap's attack on them. `well` is from the hero's side."""

    well: bool
    line: LogLine

    def for_players(self) -> Self:
        return replace(self, line=self.line.for_players())


@dataclass(frozen=True)
class Told(PublicEvent):
    """What is already in words."""

    line: LogLine

    def for_players(self) -> Self:
        return replace(self, line=self.line.for_players())


@dataclass(frozen=True)
class GroupRolled(PublicEvent):
    successes: int
    heroes: int
    well: bool


@dataclass(frozen=True)
class StepEnded(PublicEvent):
    title: str
    ending: Ending


@dataclass(frozen=True)
class TrapFound(PublicEvent):
    title: str


@dataclass(frozen=True)
class Hurt(HeroEvent):
    amount: int
    rolls: tuple[Rolled, ...] = ()


@dataclass(frozen=True)
class Healed(HeroEvent):
    amount: int
    rolls: tuple[Rolled, ...] = ()


@dataclass(frozen=True)
class Tended(HeroEvent):
    """By a remedy or a tracker, in its own words."""

    text: str


@dataclass(frozen=True)
class Fell(HeroEvent):
    pass


@dataclass(frozen=True)
class Raised(HeroEvent):
    pass


@dataclass(frozen=True)
class CameRound(PublicEvent):
    pass


@dataclass(frozen=True)
class Rested(PublicEvent):
    rest: str
    breather: bool


@dataclass(frozen=True)
class CoinChanged(PublicEvent):
    """Of the hero with this `name`, or else of the party."""

    amount: int
    coin: str
    name: str = ""


@dataclass(frozen=True)
class ItemChanged(HeroEvent):
    """With no `who`, it is the stash's."""

    item: str
    count: int


@dataclass(frozen=True)
class Traded(HeroEvent):
    """`count` is negative for a sale."""

    item: str
    count: int
    price: int
    coin: str


@dataclass(frozen=True)
class Equipped(HeroEvent):
    item: str


@dataclass(frozen=True)
class KeyItemChanged(PublicEvent):
    item: str
    held: bool
    key: str


@dataclass(frozen=True)
class QuestChanged(PublicEvent):
    quest: str
    progress: Progress
    key: str


@dataclass(frozen=True)
class XpGained(PublicEvent):
    amount: int


@dataclass(frozen=True)
class LevelReached(HeroEvent):
    level: int


@dataclass(frozen=True)
class ChestOpened(HeroEvent):
    wares: tuple[str, ...]


@dataclass(frozen=True)
class BattleCalled(PublicEvent):
    title: str


@dataclass(frozen=True)
class Walked(PublicEvent):
    path: tuple[Square, ...]


@dataclass(frozen=True)
class Stepped(PublicEvent):
    """In a maze, by this command. The log has no line for it."""

    how: str


@dataclass(frozen=True)
class DoorOpened(PublicEvent):
    pass


@dataclass(frozen=True)
class FlagChanged(Event):
    flag: str
    on: bool


@dataclass(frozen=True)
class Directed(Event):
    """The GM has jumped, skipped or overruled."""

    text: str


@dataclass(frozen=True)
class LoopStopped(Event):
    title: str
