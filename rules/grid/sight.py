"""Cover between two spaces."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import lru_cache

from rules.grid.layout import Layout
from rules.grid.segments import UNIT, Point, Segment, squares_touched
from rules.grid.squares import Space, Square

# How far into a square its sight points are, along each axis.
INSETS = (UNIT // 10, UNIT - UNIT // 10)


class Cover(StrEnum):
    NONE = "none"
    COVER = "cover"
    SUPERIOR = "superior"
    BLOCKED = "blocked"


_BY_LINES_BLOCKED = (Cover.NONE, Cover.COVER, Cover.COVER, Cover.SUPERIOR, Cover.BLOCKED)


def sight_points(square: Square) -> list[Point]:
    return [(square[0] * UNIT + x, square[1] * UNIT + y) for y in INSETS for x in INSETS]


def _fans(attacker: Space, target: Space) -> Iterator[list[Segment]]:
    """The four lines from each of the attacker's points to each of the target's squares."""
    for square in target.squares:
        ends = sight_points(square)
        for own in attacker.squares:
            for eye in sight_points(own):
                yield [(*eye, *end) for end in ends]


@lru_cache(maxsize=20_000)
def cover(layout: Layout, attacker: Space, target: Space) -> Cover:
    fewest = 4
    for fan in _fans(attacker, target):
        fewest = min(fewest, sum(map(layout.blocks, fan)))
        if not fewest:
            break
    return _BY_LINES_BLOCKED[fewest]


@lru_cache(maxsize=20_000)
def sees(layout: Layout, one: Space, other: Space) -> bool:
    """Whether its cover is anything but blocked, which takes only one clear line to tell."""
    return not all(layout.blocks(line) for fan in _fans(one, other) for line in fan)


def screened(layout: Layout, attacker: Space, target: Space, crowd: Collection[Square]) -> bool:
    """Whether there is no clear shot once the squares of a `crowd` block lines too."""
    (x1, y1, size1), (x2, y2, size2) = attacker, target
    across = range(min(x1, x2), max(x1 + size1, x2 + size2))
    down = range(min(y1, y2), max(y1 + size1, y2 + size2))
    between = frozenset(each for each in crowd if each[0] in across and each[1] in down)
    return _screened(layout, attacker, target, between)


@lru_cache(maxsize=5_000)
def _screened(layout: Layout, attacker: Space, target: Space, crowd: frozenset[Square]) -> bool:
    def blocked(line: Segment) -> bool:
        return any(each in crowd for each in squares_touched(line)) or layout.blocks(line)

    return all(any(map(blocked, fan)) for fan in _fans(attacker, target))
