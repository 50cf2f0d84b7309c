"""Squares, and the blocks of them that creatures take up."""

import re
import unicodedata
from typing import NamedTuple, TypeAlias

# Column and row, from (0, 0) at the top left.
Square: TypeAlias = tuple[int, int]

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_WRITTEN = re.compile(r"[(\[]?\s*(-?[0-9]{1,4})\s*[,;\s]\s*(-?[0-9]{1,4})\s*[)\]]?")


class Space(NamedTuple):
    """A block of `size` × `size` squares, by its top left one."""

    x: int
    y: int
    size: int = 1

    @property
    def at(self) -> Square:
        return self.x, self.y

    @property
    def squares(self) -> list[Square]:
        x, y, size = self
        if size == 1:
            return [(x, y)]
        return [(x + across, y + down) for down in range(size) for across in range(size)]

    def moved_to(self, square: Square) -> "Space":
        return Space(*square, self.size)

    def around(self, radius: int) -> "Space":
        return Space(self.x - radius, self.y - radius, self.size + 2 * radius)

    def side_of(self, square: Square) -> Square:
        """Which way the square lies: (-1, 0) is to the left, and (1, 1) off the lower right."""
        x, y = square
        return (x >= self.x + self.size) - (x < self.x), (y >= self.y + self.size) - (y < self.y)


def distance(one: Space, other: Space) -> int:
    """Between their nearest squares. It is 0 if they overlap."""
    (x1, y1, size1), (x2, y2, size2) = one, other
    return max(x1 - x2 - size2, x2 - x1 - size1, y1 - y2 - size2, y2 - y1 - size1, -1) + 1


def offset(start: Space, end: Space) -> tuple[int, int]:
    """From centre to centre, in half squares."""
    growth = end.size - start.size
    return 2 * (end.x - start.x) + growth, 2 * (end.y - start.y) + growth


def crow_flies(one: Space, other: Space) -> int:
    """Orders spaces by how near they look, where `distance` would call them equal."""
    across, down = offset(one, other)
    return across * across + down * down


def opposite(one: Space, other: Space, middle: Space) -> bool:
    """Whether two are at opposite sides or opposite corners of a third, and next to it."""

    def sides(space: Space) -> set[Square]:
        return {middle.side_of(it) for it in space.squares if distance(Space(*it), middle) == 1}

    return any((-across, -down) in sides(other) for across, down in sides(one))


def square_name(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def read_square(text: str) -> Square | None:
    """Of `3,4`, `3 4` or `(3, 4)`."""
    found = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return (int(found[1]), int(found[2])) if found else None
