"""A floor of a maze: what a map of 20 × 20 squares holds besides its walls and doors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from rules.grid.segments import UNIT, Segment, sides
from rules.grid.squares import Square

if TYPE_CHECKING:
    from rules.grid.maps import Door, Map

SIDE, DEEPEST = 20, 20
MAX_FEATURES, MAX_TEXT, MAX_GROUPS, MAX_COUNT, MAX_KEYS = 400, 400, 6, 9, 9
USUAL_WANDERING = 5
OPEN, SOLID = ".", "#"

Facing: TypeAlias = Literal["north", "east", "south", "west"]
Look: TypeAlias = Literal["brick", "crypt", "sewer", "cave", "library", "forge", "ice", "crystal"]
GateKind: TypeAlias = Literal["locked", "secret", "one-way"]
FeatureKind: TypeAlias = Literal[
    "pit", "spinner", "teleporter", "dark", "message", "fight", "chest", "key", "spring"
]
FACINGS: tuple[Facing, ...] = get_args(Facing)
LOOKS: tuple[Look, ...] = get_args(Look)
STEPS: dict[Facing, Square] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@dataclass(frozen=True, slots=True)
class Gate:
    """What the door `at` is, if it is not plain.

    A lock with a `key` opens for that alone, and one without can be picked or forced. A one-way
    door lets through a party that is walking `towards`.
    """

    at: Segment
    kind: GateKind
    key: str = ""
    towards: Facing | None = None


@dataclass(frozen=True, slots=True)
class Feature:
    """A square may have one of each kind.

    A teleporter leads `to` a square. `text` is what a message says, and may name a key or describe
    any other. A fight's `foes` are monsters and their counts, and with none they are rolled.
    """

    at: Square
    kind: FeatureKind
    to: Square | None = None
    text: str = ""
    key: str = ""
    foes: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Floor:
    """`wandering` is the percentage chance of monsters at each new step."""

    depth: int
    entrance: Square
    facing: Facing = "north"
    stairs: Square | None = None
    gates: tuple[Gate, ...] = ()
    features: tuple[Feature, ...] = ()
    wandering: int = USUAL_WANDERING
    look: Look = "brick"

    @cached_property
    def _by_square(self) -> dict[Square, dict[FeatureKind, Feature]]:
        found: dict[Square, dict[FeatureKind, Feature]] = {}
        for each in self.features:
            found.setdefault(each.at, {})[each.kind] = each
        return found

    def on(self, square: Square) -> dict[FeatureKind, Feature]:
        return self._by_square.get(square, {})


def key_name(key: str) -> str:
    """`brass-key` and `brass` are both “brass key”."""
    return f"{key.removesuffix('-key').replace('-', ' ')} key" if key != "key" else key


def ahead(square: Square, facing: Facing, steps: int = 1) -> Square:
    across, down = STEPS[facing]
    return square[0] + across * steps, square[1] + down * steps


def turned(facing: Facing, quarter_turns: int) -> Facing:
    """To the right, or for a negative number to the left."""
    return FACINGS[(FACINGS.index(facing) + quarter_turns) % 4]


def side(square: Square, facing: Facing) -> Segment:
    """It is the same segment from the square beyond."""
    return sides(square)[ahead(square, facing)]


def astride(one_side: Segment) -> tuple[Square, Square]:
    """The two squares that share it: the northern or western, and then the other."""
    x, y = one_side[0] // UNIT, one_side[1] // UNIT
    return ((x, y - 1) if one_side[1] == one_side[3] else (x - 1, y)), (x, y)


def sides_along(line: Segment) -> list[Segment]:
    """Of a line that follows the grid."""
    (left, top), (right, bottom) = sorted((line[:2], line[2:]))
    if top == bottom:
        return [(x, top, x + UNIT, top) for x in range(left, right, UNIT)]
    return [(left, y, left, y + UNIT) for y in range(top, bottom, UNIT)]


def is_open(on: Map, square: Square) -> bool:
    x, y = square
    return 0 <= x < on.width and 0 <= y < on.height and on.rows[y][x] != SOLID


def between(on: Map, square: Square, facing: Facing) -> Literal["open", "wall"] | Door | Gate:
    """The truth. A `Door` is a plain one, and a one-way `Gate` is given from either side."""
    if not (is_open(on, square) and is_open(on, ahead(square, facing))):
        return "wall"
    return on.sides.get(side(square, facing), "open")
