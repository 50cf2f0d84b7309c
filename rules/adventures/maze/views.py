"""A maze as one viewer knows it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rules.adventures.lots import MazeChestView
from rules.art import Figure
from rules.grid.floors import Facing
from rules.grid.segments import Segment
from rules.grid.squares import Square

# As the party knows it: a secret door is a wall until it is found, and a locked or one-way door
# is a plain one until it is tried. From behind, a one-way door is a wall.
Face: TypeAlias = Literal["open", "wall", "door", "locked", "secret", "one-way"]
Sign: TypeAlias = Literal[
    "", "up", "down", "chest", "message", "key", "spring", "pit", "spinner", "teleporter", "dark",
    "place", "lair",
]  # fmt: skip
Motion: TypeAlias = Literal[
    "", "forward", "back", "left", "right", "around", "bump", "door", "stairs", "fall"
]
# Who is caught off guard.
Surprise: TypeAlias = Literal["", "monsters", "party"]


class Cell(NamedTuple):
    """So many squares `ahead` of the party and `aside` to its right, with sides as it faces."""

    ahead: int
    aside: int
    front: Face
    left: Face
    right: Face
    shows: Sign = ""


class Group(NamedTuple):
    figure: Figure
    name: str
    number: int


@dataclass(frozen=True, slots=True)
class Sight:
    """Only the `cells` that can be seen, which are less than `reach` ahead. In darkness it is 0."""

    look: str
    cells: tuple[Cell, ...]
    reach: int
    foes: tuple[Group, ...] = ()


class Mark(NamedTuple):
    at: Square
    kind: Sign
    label: str


class Jotting(NamedTuple):
    at: Square
    author: str
    text: str


@dataclass(frozen=True, slots=True)
class Chart:
    """`sides` has all but the open ones, and `arrows` the way through each that is one-way.

    A party that is lost has no `at` or `facing`. It has `walked` on some of what it has `seen`,
    and `searched` some so well that nothing is hidden there.
    """

    width: int
    height: int
    seen: frozenset[Square]
    sides: tuple[tuple[Segment, Face], ...]
    marks: tuple[Mark, ...]
    notes: tuple[Jotting, ...]
    at: Square | None
    facing: Facing | None
    arrows: tuple[tuple[Segment, Facing], ...] = ()
    walked: frozenset[Square] = frozenset()
    searched: frozenset[Square] = frozenset()


@dataclass(frozen=True, slots=True)
class MazeView:
    """Only the GM has the `truth`. `leader` is a hero's name, or empty if anyone may lead.

    `steps` counts every move and turn, so no two moments look alike. `message` is what is written
    on this square. `home` is the steps to the stairs up, if a way is known, and `reserves` has the
    percentage that the party has left of each of its gauges, by label.
    """

    name: str
    depth: int
    sight: Sight
    chart: Chart
    truth: Chart | None = None
    leader: str = ""
    boons: tuple[str, ...] = ()
    steps: int = 0
    last: Motion = ""
    message: str = ""
    chest: MazeChestView | None = None
    home: int | None = None
    reserves: tuple[tuple[str, int], ...] = ()
    keys: tuple[str, ...] = ()
    surprise: Surprise = ""

    @property
    def lost(self) -> bool:
        return self.chart.at is None
