"""Laying the grid over a picture that has squares of its own, or none."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.errors import Unreadable
from rules.grid.editing import Stroke, resized
from rules.grid.maps import MAX_SIDE, Map, Picture
from rules.grid.segments import UNIT

# How many of the picture's squares, each way, are dragged over to match them.
SAMPLE = 3
_USUAL_PIXELS = (140, 100, 70, 150, 72, 200, 256, 300, 128, 50)
_USUAL_COLUMNS = 24


class Grid(NamedTuple):
    """In a picture's pixels: the side of a square, and where any two of its lines cross."""

    side: float
    left: float = 0
    top: float = 0


def guessed(width: int, height: int, file_name: str) -> Grid:
    """The name may give the squares, as in `crypt 30x20.jpg`, and a few sizes are usual."""
    for columns, rows in re.findall(
        r"(?<!\d)([1-9]\d{0,2}) ?[x×X] ?([1-9]\d{0,2})(?!\d)", file_name
    ):
        across, down = int(columns), int(rows)
        if max(across, down) <= MAX_SIDE and abs(height * across / width - down) < 0.5:
            return Grid(width / across)
    longest = max(width, height)
    even = (it for it in _USUAL_PIXELS if width % it == height % it == 0)
    return Grid(
        next((it for it in even if 8 <= longest / it <= MAX_SIDE), longest / _USUAL_COLUMNS)
    )


def aligned(on: Map, key: str, pixels: tuple[int, int], grid: Grid) -> Map:
    """The map takes the picture's size. A strip of under half a square is left off its edge."""
    left, top = (-((each / grid.side + 0.5) % 1 - 0.5) for each in (grid.left, grid.top))
    right, bottom = left + pixels[0] / grid.side, top + pixels[1] / grid.side
    x1, y1, x2, y2 = (round(each * UNIT) for each in (left, top, right, bottom))
    sized = resized(on, max(round(right), 1), max(round(bottom), 1))
    return replace(sized, picture=Picture(key, (x1, y1, x2, y2)))


def grid_of(picture: Picture, pixels: tuple[int, int]) -> Grid:
    left, top, right, _ = picture.at
    scale = pixels[0] / (right - left)
    return Grid(UNIT * scale, -left * scale, -top * scale)


def matched(picture: Picture, pixels: tuple[int, int], stroke: Stroke) -> Grid:
    """From a drag across `SAMPLE` × `SAMPLE` of the picture's squares."""
    (x1, y1), (x2, y2), now = stroke[0], stroke[-1], grid_of(picture, pixels)
    if x1 == x2 or y1 == y2:
        raise Unreadable(f"Drag across {SAMPLE} × {SAMPLE} of the picture's squares.")
    scale = now.side / UNIT
    side = (abs(x2 - x1) + abs(y2 - y1)) / (2 * SAMPLE) * scale
    left, top = now.left + x1 * scale, now.top + y1 * scale
    # A hand is a little out, and most pictures are a whole number of squares across.
    even = pixels[0] / max(round(pixels[0] / side), 1)
    fits = all(abs((each / even + 0.5) % 1 - 0.5) < 0.1 for each in (left, top, pixels[1]))
    return Grid(even) if fits and abs(even - side) < 0.03 * side else Grid(side, left, top)
