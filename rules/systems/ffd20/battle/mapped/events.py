"""What happens on a map."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

from rules.core.combat import events
from rules.core.combat.events import CombatantEvent, Event, PublicEvent, RollEvent, Who
from rules.grid.segments import Segment
from rules.grid.squares import Square, square_name

# `stroll` is a walk outside battle, `dive` ends a jump, and `guard` is a protector stepping in.
# `back` is to where an opportunity attack struck, `aside` makes room, and `put` is the GM's doing.
Manner: TypeAlias = Literal[
    "move",
    "run",
    "shift",
    "charge",
    "teleport",
    "push",
    "pull",
    "slide",
    "stroll",
    "dive",
    "guard",
    "back",
    "aside",
    "put",
]


@dataclass(frozen=True)
class Travelled(events.Moved):
    """`path` begins where it stood. Players have only the squares of it that they `watched`."""

    manner: Manner
    path: tuple[Square, ...]
    watched: tuple[Square, ...]

    @property
    def trail(self) -> tuple[Square, ...]:
        return self.path

    def for_players(self) -> Self | None:
        if self.who.hidden or not self.watched:
            return None
        return replace(self, to=square_name(self.watched[-1]), path=self.watched)


@dataclass(frozen=True)
class Teetered(RollEvent):
    """Its saving throw at the edge of a pit or of harmful ground."""

    look: str
    saved: bool


@dataclass(frozen=True)
class FellIn(CombatantEvent):
    look: str


@dataclass(frozen=True)
class MoveOffered(CombatantEvent):
    manner: Manner
    squares: int


@dataclass(frozen=True)
class AreaCovered(events.Spread):
    """The squares of a burst or a blast. Players have only those that they have `seen`."""

    seen: tuple[Square, ...]

    def for_players(self) -> Self | None:
        return None if self.who.hidden else replace(self, squares=self.seen)


@dataclass(frozen=True)
class DoorSwung(Event):
    """Players know of it if they `watched` the door, and by whom if they saw that too."""

    by: Who | None
    at: Segment
    open: bool
    watched: bool

    def for_players(self) -> Self | None:
        return self if self.watched else None


class GroundChanged(Event):
    pass


@dataclass(frozen=True)
class FogSwitched(PublicEvent):
    on: bool


@dataclass(frozen=True)
class ExploringBegan(PublicEvent):
    place: str


class Rested(PublicEvent):
    pass


class InitiativeCalled(PublicEvent):
    pass


def manner(kind: str) -> Manner:
    """Of the kind of an opening."""
    found: Manner = next(each for each in get_args(Manner) if each == kind)
    return found
