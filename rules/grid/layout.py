"""A map as it stands at one moment: what blocks a line, and where a step can go."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from rules.grid.maps import Map
from rules.grid.marks import Ground
from rules.grid.segments import Segment, centre, sides, squares_touched, touch
from rules.grid.squares import DIRECTIONS, Space, Square

# A square on the map, and the barriers that touch it.
Index: TypeAlias = dict[Square, tuple[Segment, ...]]

# What it costs, beyond the step, to climb out of a pit.
CLIMB = 2


class Step(NamedTuple):
    """`cost` is on foot. `ground` is the worst that the step enters."""

    to: Square
    cost: int
    ground: Ground
    diagonal: bool


class Layout:
    """Get one from `layout_of`, so that what it has worked out is kept."""

    def __init__(self, of: Map, opened: frozenset[Segment], filled: frozenset[Square]) -> None:
        self.map = of
        self.ground = of.ground | dict.fromkeys(filled, Ground.SOLID)
        shut = [each.at for each in of.doors if each.at not in opened]
        self.walls = _joined(_wall_index(of), _indexed(shut, of))
        self.barriers = _joined(
            _fixed_index(of), _indexed((*shut, *_outline(filled, self.ground)), of)
        )
        self._steps: dict[tuple[Square, int], tuple[Step, ...]] = {}
        self._fitting: dict[Space, bool] = {}

    def is_open(self, square: Square) -> bool:
        """Whether it is on the map and not solid."""
        return self.ground.get(square, Ground.SOLID) is not Ground.SOLID

    def blocks(self, line: Segment) -> bool:
        return any(
            touch(line, barrier)
            for square in squares_touched(line)
            for barrier in self.barriers.get(square, ())
        )

    def joins(self, one: Square, neighbour: Square) -> bool:
        return self.is_open(neighbour) and not parted(self.barriers, one, neighbour)

    def fits(self, space: Space) -> bool:
        """Whether all of it is open, with no barrier running through."""
        if space.size == 1:
            return self.is_open(space.at)
        if space not in self._fitting:
            self._fitting[space] = self._is_whole(space.squares)
        return self._fitting[space]

    def _is_whole(self, squares: Collection[Square]) -> bool:
        pairs = (
            (a, b) for a, b in combinations(squares, 2) if abs(a[0] - b[0]) < 2 > abs(a[1] - b[1])
        )
        return all(map(self.is_open, squares)) and all(self.joins(*each) for each in pairs)

    def over_pit(self, space: Space) -> bool:
        """A big creature bridges a pit that is smaller than itself."""
        return all(self.ground.get(each) is Ground.PIT for each in space.squares)

    @cached_property
    def hazards(self) -> frozenset[Square]:
        return frozenset(at for at, it in self.ground.items() if it in (Ground.PIT, Ground.HARMFUL))

    def is_safe(self, space: Space) -> bool:
        return self.hazards.isdisjoint(space.squares)

    def steps(self, square: Square, size: int = 1) -> tuple[Step, ...]:
        """For a creature whose top left square this is, whoever else may be in the way."""
        key = square, size
        if key not in self._steps:
            self._steps[key] = tuple(self._find_steps(Space(*square, size)))
        return self._steps[key]

    def _find_steps(self, start: Space) -> Iterator[Step]:
        held, climb = start.squares, CLIMB * self.over_pit(start)
        for across, down in DIRECTIONS:
            end = Space(start.x + across, start.y + down, start.size)
            reached = end.squares
            if all(map(self.joins, held, reached)) and (end.size == 1 or self.fits(end)):
                entered = {self.ground[each] for each in reached if each not in held}
                ground = Ground.PIT if self.over_pit(end) else _worst(entered)
                cost = 1 + (Ground.DIFFICULT in entered) + climb
                yield Step(end.at, cost, ground, bool(across and down))


def _worst(grounds: Collection[Ground]) -> Ground:
    return next((it for it in (Ground.HARMFUL, Ground.DIFFICULT) if it in grounds), Ground.FLOOR)


def parted(index: Index, one: Square, neighbour: Square) -> bool:
    """Whether the line between their centres is blocked."""
    near = index.get(one, ()) + index.get(neighbour, ())
    line = (*centre(one), *centre(neighbour))
    return any(touch(line, each) for each in near)


def layout_of(
    of: Map, opened: Iterable[Segment] | None = None, filled: Iterable[Square] = ()
) -> Layout:
    """With these doors open, or else those that the map has open, and these squares made solid."""
    return _layout(of, of.open_doors if opened is None else frozenset(opened), frozenset(filled))


_layout = lru_cache(maxsize=32)(Layout)


@lru_cache(maxsize=16)
def _wall_index(of: Map) -> Index:
    return _indexed(of.walls, of)


@lru_cache(maxsize=16)
def _fixed_index(of: Map) -> Index:
    solid = (square for square, ground in of.ground.items() if ground is Ground.SOLID)
    return _joined(_wall_index(of), _indexed(_outline(solid, of.ground), of))


def _outline(solid: Iterable[Square], ground: dict[Square, Ground]) -> Iterator[Segment]:
    """A line from an open square meets one of these sides before any other."""
    for square in solid:
        for neighbour, side in sides(square).items():
            if ground.get(neighbour, Ground.SOLID) is not Ground.SOLID:
                yield side


def _indexed(segments: Iterable[Segment], on: Map) -> Index:
    found = defaultdict[Square, list[Segment]](list)
    for segment in segments:
        for square in squares_touched(segment):
            found[square].append(segment)
    return {square: tuple(each) for square, each in found.items() if square in on.ground}


def _joined(index: Index, more: Index) -> Index:
    return index | {square: index.get(square, ()) + each for square, each in more.items()}
