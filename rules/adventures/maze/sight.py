"""The squares that a party can see from where it stands."""

from functools import lru_cache
from math import floor

from rules.adventures.maze.knowledge import Known
from rules.adventures.maze.views import Cell
from rules.grid.floors import Facing, ahead, turned
from rules.grid.squares import Square

UNLIT, LIT = 3, 4
_WIDEST = 2

# So many squares ahead, and so many to the right.
_Offset = tuple[int, int]


def _ray(slope: float) -> tuple[_Offset, ...]:
    """The squares that it crosses from the back of the party's own, each beside the last."""
    crossed: list[_Offset] = []
    for row in range(LIT):
        enters, leaves = (floor(0.5 + abs(slope) * each) for each in (row, row + 1))
        crossed += ((row, n if slope > 0 else -n) for n in range(enters, leaves + 1))
    return tuple(each for each in crossed if abs(each[1]) <= _WIDEST)


_RAYS = tuple(dict.fromkeys(_ray(n / 41) for n in range(-50, 51)))


@lru_cache(maxsize=64)
def visible(known: Known, at: Square, facing: Facing, reach: int) -> dict[Square, Cell]:
    """Nothing is seen through a door, or in or beyond darkness."""
    right, left = turned(facing, 1), turned(facing, -1)
    found: dict[Square, Cell] = {}
    for ray in _RAYS:
        square, last = at, (0, 0)
        for offset in ray:
            way = facing if offset[0] > last[0] else right if offset[1] > last[1] else left
            if offset[0] >= reach or (offset != last and known.faces(square)[way] != "open"):
                break
            square, last = square if offset == last else ahead(square, way), offset
            if "dark" in known.floor.on(square):
                found[square] = Cell(*offset, "open", "open", "open", "dark")
                break
            if square not in found:
                sides = known.faces(square)
                shown = sides[facing], sides[left], sides[right]
                found[square] = Cell(*offset, *shown, known.sign(square))
    return found
