"""Maps made from a seed. All their open ground can be walked to from the start, without harm."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import dist
from random import Random
from typing import NamedTuple

from rules.grid import editing
from rules.grid.flooding import flood
from rules.grid.maps import Map
from rules.grid.marks import MARKS, Ground
from rules.grid.segments import UNIT, centre
from rules.grid.squares import DIRECTIONS, Space, Square

_SAFE = {mark for mark, it in MARKS.items() if it.ground in (Ground.FLOOR, Ground.DIFFICULT)}


class _Land:
    """Ground that is being shaped. The party comes from the left."""

    def __init__(self, width: int, height: int, chance: Random, mark: str) -> None:
        self.width, self.height, self.chance = width, height, chance
        self.marks = {(x, y): mark for y in range(height) for x in range(width)}
        self.start = tuple((x, height // 2 + y) for x in (2, 1) for y in (0, -1, 1))

    def spot(self) -> Square:
        """Open floor, away from the party and the edges."""
        inner = [
            (x, y)
            for (x, y), mark in self.marks.items()
            if mark == "." and 4 < x < self.width - 2 and 1 < y < self.height - 2
        ]
        return self.chance.choice(inner or [(self.width // 2, self.height // 2)])

    def blot(self, middle: Square, radius: float, mark: str, over: str = ".") -> None:
        for square in Space(*middle).around(int(radius) + 1).squares:
            near = dist(square, middle) <= radius + self.chance.uniform(-0.3, 0.3)
            if near and self.marks.get(square, "?") in over:
                self.marks[square] = mark

    def strew(self, marks: str, radius: float) -> None:
        """Each mark once for every 200 squares."""
        for mark in marks * max(round(len(self.marks) / 200), 1):
            self.blot(self.spot(), radius, mark)

    def winding(self, first: int, length: int, most: int) -> Iterator[tuple[int, int]]:
        """Along and across a line that strays to either side, with no gap at its bends."""
        across = first
        for along in range(length):
            yield along, across
            if along % 2 and along > 2:
                across = min(max(across + self.chance.choice((-1, 0, 1)), 2), most - 3)
                yield along, across

    def _safe_steps(self, at: Square) -> Iterator[Square]:
        beside = ((at[0] + x, at[1] + y) for x, y in DIRECTIONS[:4])
        return (each for each in beside if self.marks.get(each) in _SAFE)

    def _dig(self, start: Square, end: Square) -> None:
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        across = [(x, start[1]) for x in range(left, right + 1)]
        for square in (*across, *((end[0], y) for y in range(top, bottom + 1))):
            if (mark := self.marks[square]) not in _SAFE:
                self.marks[square] = "=" if MARKS[mark].ground is Ground.PIT else "."

    def finished(self, name: str, theme: str) -> Map:
        self.marks |= {each: "." for each in self.start if self.marks[each] not in ".,"}
        while True:
            reached = flood(self.start[:1], self._safe_steps)
            safe = (square for square, mark in self.marks.items() if mark in _SAFE)
            if not (lost := next((each for each in safe if each not in reached), None)):
                break
            self._dig(lost, min(sorted(reached), key=lambda it: dist(it, lost)))
        rows = ("".join(self.marks[x, y] for x in range(self.width)) for y in range(self.height))
        return Map(name, tuple(rows), theme=theme, start=self.start)


def _clearing(width: int, height: int, chance: Random) -> Map:
    land = _Land(width, height, chance, ".")
    for x, y in land.marks:
        edge = min(x, y, width - 1 - x, height - 1 - y)
        if edge < 2 and chance.random() < (0.8, 0.25)[edge]:
            land.marks[x, y] = "T" if chance.random() < 0.8 else "b"
    if chance.random() < 0.6:
        for y, x in land.winding(chance.randint(width // 2 - 1, 2 * width // 3), height, width):
            land.marks |= {(x, y): "w", (x + 1, y): "w"}
    else:
        pond = land.spot()
        land.blot(pond, 2.2, "w")
        land.blot(pond, 1, "W", over="w")
    for square in land.winding(height // 2, width, height):
        land.marks[square] = "=" if land.marks[square] in "wW=" else ","
    land.strew("~b", 1.1)
    land.strew(chance.choice("OfO"), 0.8)
    land.strew("TTRRR", 0.4)
    return land.finished("A clearing", "grass")


def _cave(width: int, height: int, chance: Random) -> Map:
    land = _Land(width, height, chance, "#")
    land.blot(land.start[0], 2, ".", over="#")
    for bend in (height // 3, 2 * height // 3):
        for x, y in land.winding(bend, width - 2, height):
            if x > 2 and x % 2:
                land.blot((x, y), chance.choice((1.1, 1.4, 2, 2.8)), ".", over="#")
    land.blot((width - 5, height // 2), 3, ".", over="#")
    for x, y in land.marks:
        if x in (0, width - 1) or y in (0, height - 1):
            land.marks[x, y] = "#"
    land.strew(chance.choice(("wO", "pO", "wf", "Or")), 1.5)
    land.strew("~r#", 1)
    land.strew("RRTT#", 0.4)
    return land.finished("A cave", "cave")


class _Room(NamedTuple):
    """Its first and last squares."""

    left: int
    top: int
    right: int
    bottom: int


_SMALLEST = 4


def _divided(room: _Room, chance: Random) -> list[_Room]:
    left, top, right, bottom = room
    if max(right - left, bottom - top) < 2 * _SMALLEST:
        return [room]
    if right - left >= bottom - top:
        cut = chance.randint(left + _SMALLEST, right + 1 - _SMALLEST)
        halves = room._replace(right=cut - 1), room._replace(left=cut)
    else:
        cut = chance.randint(top + _SMALLEST, bottom + 1 - _SMALLEST)
        halves = room._replace(bottom=cut - 1), room._replace(top=cut)
    return [each for half in halves for each in _divided(half, chance)]


def _doorways(one: _Room, other: _Room) -> list[tuple[int, int]]:
    """The middles of the sides that it shares with a room to its right or below it."""
    rows = range(max(one.top, other.top), min(one.bottom, other.bottom) + 1)
    columns = range(max(one.left, other.left), min(one.right, other.right) + 1)
    if one.right + 1 == other.left:
        return [(other.left * UNIT, y * UNIT + UNIT // 2) for y in rows]
    below = one.bottom + 1 == other.top
    return [(x * UNIT + UNIT // 2, other.top * UNIT) for x in columns if below]


def _furnished(on: Map, room: _Room, look: str, chance: Random) -> Map:
    """The squares along its walls stay clear, so every door can be reached."""
    left, top, right, bottom = room.left + 1, room.top + 1, room.right - 1, room.bottom - 1
    corners = [(x, y) for x in (left, right) for y in (top, bottom)]
    if look == "I" and min(right - left, bottom - top) > 1:
        return editing.marked(on, corners, look)
    if look in "IC":
        on = editing.marked(on, chance.sample(corners, 2), "r")
        return editing.marked(on, chance.sample(corners, 2), look)
    x, y = chance.randint(left, right - 1), chance.randint(top, bottom - 1)
    return editing.marked(on, Space(x, y, 2).squares, look)


def _rooms(width: int, height: int, chance: Random) -> Map:
    """Rooms that share a good length of wall have a door, so there is a way round."""
    on = Map("Rooms", ("#" * width,) * height, fog=True)
    rooms = _divided(_Room(1, 1, width - 2, height - 2), chance)
    looks = [*chance.sample(["I", "O"], 2), "C", *chance.sample("w^fIp", 5)]
    for at, room in enumerate(rooms):
        on = editing.room(on, (centre(room[:2]), centre(room[2:])))
        on = _furnished(on, room, looks[(at - 1) % len(looks)], chance) if at else on
    for ways in (_doorways(one, other) for one in rooms for other in rooms):
        if len(ways) > 1:
            on = editing.door(on, [chance.choice(ways)])
    return replace(on, start=tuple((x, y) for x in (3, 2) for y in (2, 3, 4)))


_MAKERS: dict[str, Callable[[int, int, Random], Map]] = {
    "clearing": _clearing,
    "cave": _cave,
    "rooms": _rooms,
}
KINDS = tuple(_MAKERS)
SIZES = {"small": (14, 11), "medium": (20, 14), "large": (30, 20)}


def generated(kind: str, size: str, seed: str) -> Map:
    return _MAKERS[kind](*SIZES[size], Random(f"{kind}/{seed}"))
