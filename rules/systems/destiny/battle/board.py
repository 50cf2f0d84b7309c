"""The Battle Board: 8 columns by 5 rows, with an Escape area on each side."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

COLUMNS, ROWS = 8, 5
LEFT, RIGHT = -1, 1
FACINGS = {LEFT: "left", RIGHT: "right"}
MOST_ADVANCE = 3
# By column, from the left.
ZONES = ("escape", *["behind"] * 2, *["monsters"] * 3, "open", *["heroes"] * 2, "escape")
_MIDDLE_FIRST = (3, 2, 4, 1, 5)


class Square(NamedTuple):
    """An Escape area is column 0 or 9 and row 0. It touches every row, and holds any number."""

    column: int
    row: int

    @property
    def is_escape(self) -> bool:
        return self.row == 0

    @property
    def key(self) -> str:
        return f"{self.column}-{self.row}"

    @property
    def name(self) -> str:
        if self.is_escape:
            return f"the {'right' if self.column else 'left'} Escape area"
        return f"column {self.column}, row {self.row}"

    def touches(self, other: Square) -> bool:
        level = self.is_escape or other.is_escape or abs(self.row - other.row) <= 1
        return self != other and level and abs(self.column - other.column) <= 1

    def is_ahead(self, of: Square, facing: int) -> bool:
        """One's own column is in front whichever way one faces."""
        return (self.column - of.column) * facing >= 0


ESCAPES = (Square(0, 0), Square(COLUMNS + 1, 0))
GRID = tuple(Square(column, row) for row in range(1, ROWS + 1) for column in range(1, COLUMNS + 1))
SQUARES = {each.key: each for each in (*GRID, *ESCAPES)}
AROUND = {one: tuple(filter(one.touches, SQUARES.values())) for one in SQUARES.values()}


def in_columns(*columns: int) -> Iterator[Square]:
    """A column at a time, from its middle outward."""
    return (Square(column, row) for column in columns for row in _MIDDLE_FIRST)


def nearest_free(wanted: Square, taken: Collection[Square]) -> Square:
    free = (each for each in GRID if each not in taken)
    if wanted.is_escape:
        return wanted
    return min(
        free,
        key=lambda it: (abs(it.column - wanted.column), abs(it.row - wanted.row)),
        default=ESCAPES[0],
    )


def ahead(start: Square, facing: int, taken: Collection[Square], most: int) -> list[Square]:
    """The empty squares in a straight line, up to the first that is not."""
    line = (Square(start.column + steps * facing, start.row) for steps in range(1, most + 1))
    return list(takewhile(lambda it: it in AROUND and not it.is_escape and it not in taken, line))


@cache
def charge(start: Square, facing: int, target: Square) -> tuple[Square, ...] | None:
    """The squares of the shortest advance that brings the target into melee, if they are empty.

    The cache saves about a tenth of a simulated action.
    """
    line = tuple(ahead(start, facing, (), MOST_ADVANCE))
    for advance, square in enumerate((start, *line)):
        if (target == square or target.touches(square)) and target.is_ahead(square, facing):
            return line[:advance]
    return None
