"""Digging a floor's rooms and corridors, all of them joined."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random

from rules.grid.flooding import flood
from rules.grid.floors import FACINGS, SIDE, ahead
from rules.grid.mazes.rooms import Outline, outline
from rules.grid.mazes.styles import Layout
from rules.grid.squares import Space, Square

SQUARES = list(product(range(SIDE), range(SIDE)))
BESIDE = {
    square: [it for each in FACINGS if min(it := ahead(square, each)) >= 0 and max(it) < SIDE]
    for square in SQUARES
}
DEAD_ENDS = 9
# A new way through a wall is worth having if the way round is this long.
DETOUR = 12
_TRIES = 300


@dataclass
class Cutting:
    """`ways` has every open square, with those that it leads to. `rooms` has their numbers."""

    ways: dict[Square, list[Square]] = field(default_factory=dict)
    rooms: dict[Square, int] = field(default_factory=dict)
    doors: set[tuple[Square, Square]] = field(default_factory=set)
    pillars: set[Square] = field(default_factory=set)

    def join(self, one: Square, other: Square, *, door: bool = False) -> None:
        self.ways.setdefault(one, []).append(other)
        self.ways.setdefault(other, []).append(one)
        if door:
            self.doors.add(pair(one, other))

    def steps_from(self, square: Square) -> dict[Square, int]:
        return flood([square], self.ways.__getitem__)

    def walls(self) -> list[tuple[Square, Square]]:
        """Those with an open square on both sides, and no door."""
        return [
            (one, other)
            for one, ways in self.ways.items()
            for other in BESIDE[one]
            if one < other and other in self.ways and other not in ways
            if (one, other) not in self.doors
        ]

    def are_far_apart(self, one: Square, other: Square) -> bool:
        near, edge = {one}, {one}
        for _ in range(DETOUR - 1):
            edge = {beyond for each in edge for beyond in self.ways[each]} - near
            near |= edge
            if other in edge:
                return False
        return True

    def dead_ends(self) -> list[Square]:
        return [it for it, ways in self.ways.items() if len(ways) == 1 and it not in self.rooms]


def pair(one: Square, other: Square) -> tuple[Square, Square]:
    return min(one, other), max(one, other)


def carved(layout: Layout, chance: Random) -> Cutting:
    cut = Cutting()
    _dig_rooms(cut, layout, chance)
    for square in chance.sample(SQUARES, len(SQUARES)):
        if square not in cut.ways and square not in cut.pillars:
            _dig_corridors(cut, square, layout, chance)
    _join_up(cut, layout, chance)
    _add_loops(cut, layout, chance)
    _fill_dead_ends(cut, chance)
    return cut


def _dig_rooms(cut: Cutting, layout: Layout, chance: Random) -> None:
    barred: set[Square] = set()
    for attempt in range(_TRIES):
        centre = None if attempt else layout.centre
        shape = outline(centre or chance.choice(layout.shapes), chance)
        room = (SIDE - 1 - max(each) for each in zip(*shape.squares, strict=True))
        left, top = (most // 2 if centre else chance.randint(0, most) for most in room)
        moved = [tuple((x + left, y + top) for x, y in part) for part in shape]
        if barred.isdisjoint(taken := [each for part in moved for each in part]):
            _dig_room(cut, Outline(list(moved[0]), *moved[1:]))
            barred.update(it for each in taken for it in Space(*each).around(layout.gap).squares)
        if len(cut.rooms) >= layout.rooms:
            return


def _dig_room(cut: Cutting, shape: Outline) -> None:
    cut.pillars.update(shape.pillars)
    for squares in (shape.squares, shape.inner):
        cut.rooms |= dict.fromkeys(squares, len(cut.rooms))
        cut.ways |= {each: [it for it in BESIDE[each] if it in squares] for each in squares}


def _dig_corridors(cut: Cutting, start: Square, layout: Layout, chance: Random) -> None:
    trail, cut.ways[start] = [start], []
    while trail:
        (x, y), (from_x, from_y) = here, _ = trail[-1], trail[max(len(trail) - 2, 0)]
        if not (
            rock := [it for it in BESIDE[here] if it not in cut.ways and it not in cut.pillars]
        ):
            trail.pop()
            continue
        onward = 2 * x - from_x, 2 * y - from_y
        runs_on = onward in rock and chance.random() < layout.straight
        trail.append(onward if runs_on else chance.choice(rock))
        cut.join(here, trail[-1])


def _break_through(cut: Cutting, wall: Sequence[Square], layout: Layout, chance: Random) -> None:
    into_a_room = any(each in cut.rooms for each in wall)
    cut.join(*wall, door=into_a_room and chance.random() < layout.doors)


def _shuffled(
    walls: Iterable[tuple[Square, Square]], chance: Random
) -> list[tuple[Square, Square]]:
    return sorted(walls, key=lambda _: chance.random())


def _join_up(cut: Cutting, layout: Layout, chance: Random) -> None:
    part: dict[Square, list[Square]] = {}
    for square in cut.ways:
        if square not in part:
            squares = list(cut.steps_from(square))
            part |= dict.fromkeys(squares, squares)
    for wall in _shuffled(cut.walls(), chance):
        smaller, larger = sorted((part[each] for each in wall), key=len)
        if smaller is not larger:
            _break_through(cut, wall, layout, chance)
            larger += smaller
            part |= dict.fromkeys(smaller, larger)


def _add_loops(cut: Cutting, layout: Layout, chance: Random) -> None:
    worthwhile = (it for it in _shuffled(cut.walls(), chance) if cut.are_far_apart(*it))
    for _, wall in zip(range(layout.loops), worthwhile, strict=False):
        _break_through(cut, wall, layout, chance)


def _fill_dead_ends(cut: Cutting, chance: Random) -> None:
    """So few are left that each can hold something."""
    ends = cut.dead_ends()
    for square in chance.sample(ends, max(len(ends) - DEAD_ENDS, 0)):
        while len(cut.ways[square]) == 1 and square not in cut.rooms:
            (before,) = cut.ways.pop(square)
            cut.ways[before].remove(square)
            cut.doors.discard(pair(square, before))
            square = before
