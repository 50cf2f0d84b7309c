"""The edges of a set of squares."""

from collections import defaultdict
from collections.abc import Iterator, Set

from rules.grid.squares import Square

# The step to a neighbour, and the corners between which the shared side runs, clockwise.
_SIDES = (
    ((0, -1), (0, 0), (1, 0)),
    ((1, 0), (1, 0), (1, 1)),
    ((0, 1), (1, 1), (0, 1)),
    ((-1, 0), (0, 1), (0, 0)),
)


def outlines(squares: Set[Square]) -> Iterator[list[Square]]:
    """Each closed line around them or around a hole in them, as the corners where it turns."""
    onward = defaultdict[Square, list[Square]](list)
    for x, y in sorted(squares):
        for (across, down), start, end in _SIDES:
            if (x + across, y + down) not in squares:
                onward[x + start[0], y + start[1]].append((x + end[0], y + end[1]))
    for first, ends in onward.items():
        while ends:
            line = [first]
            while (corner := onward[line[-1]].pop()) != first:
                line.append(corner)
            around = zip([line[-1], *line], line, [*line[1:], first], strict=False)
            yield [at for before, at, after in around if _turns(before, after)]


def _turns(before: Square, after: Square) -> bool:
    return before[0] != after[0] and before[1] != after[1]
