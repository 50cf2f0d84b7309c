"""What is known of a map from the squares that have been seen."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.grid.doors import doorsteps
from rules.grid.layout import Layout, parted
from rules.grid.maps import Door, Map
from rules.grid.marks import UNKNOWN, Ground
from rules.grid.segments import Point, Segment, part_within, squares_touched
from rules.grid.squares import DIRECTIONS, Square
from rules.grid.vision import seen_from


class _Piece(NamedTuple):
    """The part of a wall that lies in or along one open square."""

    start: Point
    end: Point
    square: Square


@lru_cache(maxsize=256)
def revealed_from(layout: Layout, square: Square) -> frozenset[Square]:
    """The squares in sight, and the solid ones that border them."""
    seen = seen_from(layout, square)
    return seen.union(
        solid
        for x, y in seen & layout.barriers.keys()
        for solid in ((x + across, y + down) for across, down in DIRECTIONS)
        if layout.ground.get(solid) is Ground.SOLID and not parted(layout.walls, (x, y), solid)
    )


def packed(of: Map, squares: Collection[Square]) -> str:
    """A set of squares as a short text, to store."""
    return f"{int(''.join('01'[each in squares] for each in reversed(of.ground)), 2):x}"


@lru_cache(maxsize=64)
def unpacked(of: Map, text: str) -> frozenset[Square]:
    bits = reversed(f"{int(text or '0', 16):b}")
    return frozenset(square for square, bit in zip(of.ground, bits, strict=False) if bit == "1")


def known_rows(of: Map, seen: Collection[Square]) -> tuple[str, ...]:
    return tuple(
        "".join(mark if (x, y) in seen else UNKNOWN for x, mark in enumerate(row))
        for y, row in enumerate(of.rows)
    )


def known_doors(of: Map, seen: Iterable[Square]) -> list[Door]:
    steps, squares = doorsteps(of), frozenset(seen)
    return [each for each in of.doors if not steps[each.at].isdisjoint(squares)]


def known_walls(of: Map, seen: Collection[Square]) -> tuple[Segment, ...]:
    """Cut off where the fog begins, and in an order that says nothing of the rest."""
    parts = (part for pieces in _pieces(of) for part in _joined(pieces, seen))
    return tuple(sorted(set(parts)))


@lru_cache(maxsize=16)
def _pieces(of: Map) -> list[list[_Piece]]:
    return [_cut(min(each, each[2:] + each[:2]), of) for each in of.walls]


def _cut(wall: Segment, of: Map) -> list[_Piece]:
    """From its first end to its last."""
    pieces = [
        _Piece(*ends, square)
        for square in squares_touched(wall)
        if not of.why_not_stand(square) and (ends := part_within(wall, square))
    ]
    return sorted(pieces, key=lambda it: abs(it.start[0] - wall[0]) + abs(it.start[1] - wall[1]))


def _joined(pieces: list[_Piece], seen: Collection[Square]) -> list[Segment]:
    parts: list[Segment] = []
    for start, end, square in pieces:
        if square not in seen or (parts and parts[-1][2:] == end):
            continue
        if parts and parts[-1][2:] == start:
            start = parts.pop()[:2]
        parts.append((*start, *end))
    return parts
