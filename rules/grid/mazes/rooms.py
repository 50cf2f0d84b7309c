"""The shapes of rooms, each from 0,0."""

from itertools import product
from random import Random
from typing import NamedTuple

from rules.grid.floors import FACINGS, ahead
from rules.grid.mazes.styles import Shape
from rules.grid.squares import Square


class Outline(NamedTuple):
    """`pillars` stay solid, and `inner` is a room of its own within this one."""

    squares: list[Square]
    pillars: tuple[Square, ...] = ()
    inner: tuple[Square, ...] = ()


def _box(width: int, height: int) -> list[Square]:
    return list(product(range(width), range(height)))


def _cavern(chance: Random) -> list[Square]:
    squares = [(x + 3, y + 3) for x, y in _box(2, 2)]
    for _ in range(chance.randint(20, 70)):
        x, y = grown = ahead(chance.choice(squares), chance.choice(FACINGS))
        if grown not in squares and 0 <= x < 8 and 0 <= y < 8:
            squares.append(grown)
    left, top = map(min, zip(*squares, strict=True))
    return [(x - left, y - top) for x, y in squares]


def _ell(chance: Random) -> list[Square]:
    width, height = chance.randint(4, 5), chance.randint(4, 5)
    column, row = chance.choice((0, width - 2)), chance.choice((0, height - 2))
    return [(x, y) for x, y in _box(width, height) if x - column in (0, 1) or y - row in (0, 1)]


def _either_way(chance: Random, one: int, other: int) -> Square:
    return chance.choice(((one, other), (other, one)))


def outline(shape: Shape, chance: Random) -> Outline:
    match shape:
        case "cell":
            return Outline(_box(*_either_way(chance, 2, chance.choice((1, 2, 2, 3)))))
        case "chamber":
            return Outline(_box(*_either_way(chance, 3, chance.randint(3, 4))))
        case "gallery":
            return Outline(_box(*_either_way(chance, 2, chance.randint(5, 8))))
        case "ell":
            return Outline(_ell(chance))
        case "cross":
            arm = chance.choice(((2,), (2, 3)))
            return Outline([it for it in _box(*[len(arm) + 4] * 2) if set(it) & set(arm)])
        case "round":
            last = chance.randint(3, 4)
            return Outline([it for it in _box(last + 1, last + 1) if set(it) - {0, last}])
        case "pillared":
            squares = _box(*_either_way(chance, 5, chance.choice((3, 5, 7))))
            pillars = tuple((x, y) for x, y in squares if x % 2 and y % 2)
            return Outline([each for each in squares if each not in pillars], pillars)
        case "cloister":
            wide = chance.randint(2, 3)
            inner = tuple((x + 1, y + 1) for x, y in _box(wide, wide))
            return Outline([it for it in _box(wide + 2, wide + 2) if it not in inner], (), inner)
        case "cavern":
            return Outline(_cavern(chance))
