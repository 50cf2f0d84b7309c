"""The shapes from which `parts/ground.html` draws a map. Their unit is a square."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from math import dist
from typing import NamedTuple

from rules.grid.marks import MARKS, UNKNOWN, Ground
from rules.grid.outlines import outlines
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import DIRECTIONS, Square


class Theme(NamedTuple):
    """Its tiles in `ground.svg`, and how round the corners of its solid walls are."""

    tree: str
    side: str
    top: str
    rounding: float
    pillar: str = "pillar"


_THEMES = {
    "stone": Theme("tree", "bricks", "blocks", 0),
    "grass": Theme("tree", "crag", "lumps", 0.3),
    "cave": Theme("toadstool", "crag", "lumps", 0.4),
    "sand": Theme("palm", "bricks", "blocks", 0),
    "snow": Theme("pine", "crag", "lumps", 0.4),
    "swamp": Theme("willow", "crag", "lumps", 0.4),
    "wood": Theme("tree", "boards", "blocks", 0, "mast"),
    "metal": Theme("tree", "panels", "blocks", 0),
}
# Floors that are laid over the theme's own, and the things that stand on any floor.
_LAID, _THINGS = ",=:_", "r+ts$CIHXMY^f"
# Round corners take five times the bytes, so more rough squares than this go without.
_FEW = 50


class Patch(NamedTuple):
    """All the ground of one look. A `sunk` or raised one shows its sides."""

    look: str
    tile: str
    path: str
    sunk: bool = False


class Shapes(NamedTuple):
    """`standing` has the middles of the things that rise over the square behind them."""

    theme: Theme
    patches: tuple[Patch, ...]
    solid: str
    standing: dict[str, str]
    unknown: str


@lru_cache(maxsize=64)
def ground_shapes(rows: tuple[str, ...], theme: str) -> Shapes:
    at = defaultdict[str, set[Square]](set)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            at[mark].add((x, y))
    known = set[Square]().union(*(squares for mark, squares in at.items() if mark != UNKNOWN))
    tiles = _THEMES[theme]
    standing = {MARKS[mark].look: _middles(at[mark], 0) for mark in "+HXMY"}
    standing |= {tiles.pillar: _middles(at["I"], 0), tiles.tree: _middles(at["T"], 0.04)}
    return Shapes(
        tiles,
        tuple(each for each in _patches(at, known, theme) if each.path),
        squares_path(_running_on(at["#"], known), tiles.rounding),
        {tile: middles for tile, middles in standing.items() if middles},
        squares_path(at[UNKNOWN]),
    )


def _patches(at: dict[str, set[Square]], known: Set[Square], theme: str) -> Iterator[Patch]:
    """From the lowest to the highest."""

    def pool(look: str, squares: Set[Square], rounding: float, *, sunk: bool = False) -> Patch:
        tile = "crag" if look == "pit" else look
        return Patch(look, tile, squares_path(_running_on(squares, known), rounding), sunk)

    def bridged(squares: Set[Square]) -> Set[Square]:
        return squares | ((laid["="] | laid[":"]) & _around(squares))

    under = {it: _floor_under(at, it) for mark in _THINGS for it in at[mark]}
    laid = {mark: at[mark] | {it for it in under if under[it] == mark} for mark in _LAID}
    yield pool("path", laid[","], 0.5)
    yield pool("shallow-water", bridged(at["w"] | at["W"]), 0.45, sunk=True)
    yield pool("deep-water", bridged(at["W"]), 0.35)
    yield pool("pit", bridged(at["O"]), 0.2, sunk=True)
    yield pool("lava", bridged(at["L"]), 0.3, sunk=True)
    yield pool("clouds", bridged(at["V"]), 0.1, sunk=True)
    yield pool("poison", at["p"], 0.4, sunk=True)
    yield Patch("rough", f"rough-{theme}", squares_path(at["~"], 0.25 * (len(at["~"]) <= _FEW)))
    for mark in "=:_c*trbs$^fRC":
        look = MARKS[mark].look
        yield Patch(look, look, squares_path(laid.get(mark, at[mark]), 0.2 * (mark in "ct^f")))
    yield Patch("rails", "fence", _rails(at["+"]))
    for ground in (Ground.DIFFICULT, Ground.HARMFUL):
        squares = {each for mark, it in MARKS.items() if it.ground is ground for each in at[mark]}
        yield Patch(ground, ground, squares_path(squares))


def _floor_under(at: dict[str, set[Square]], square: Square) -> str:
    """The one that there is most of round it."""
    around = _around({square})
    return max("." + _LAID, key=lambda mark: len(around & at[mark]))


def _rails(posts: Set[Square]) -> str:
    """Two from each post to the next. They run aslant only where there is no corner post."""
    return "".join(
        f"M{_numbers(x + 0.5, y + height)}{_line(across, down)}"
        for x, y in sorted(posts)
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if (x + across, y + down) in posts
        and not (across and down and {(x + across, y), (x, y + down)} & posts)
        for height in (0.4, 0.62)
    )


def _around(squares: Set[Square]) -> set[Square]:
    return {(x + across, y + down) for x, y in squares for across, down in DIRECTIONS}


def _running_on(squares: Set[Square], known: Set[Square]) -> Set[Square]:
    """A river has no shore where it leaves the map or goes under the fog."""
    beyond = {(x + across, y + down) for x, y in squares for across, down in DIRECTIONS[:4]}
    return squares | (beyond - known) | (_around(squares) & _around(beyond - known)) - known


def squares_path(squares: Set[Square], rounding: float = 0) -> str:
    return "".join(_loop(corners, rounding) for corners in outlines(squares))


def _loop(corners: list[Square], rounding: float) -> str:
    legs = [
        (after[0] - x, after[1] - y)
        for (x, y), after in zip(corners, [*corners[1:], corners[0]], strict=True)
    ]
    cuts = [(rounding * x / abs(x + y), rounding * y / abs(x + y)) for x, y in legs]
    steps = [f"M{_numbers(corners[0][0] + cuts[0][0], corners[0][1] + cuts[0][1])}"]
    for leg, (x, y), (next_x, next_y) in zip(legs, cuts, [*cuts[1:], cuts[0]], strict=True):
        steps.append(_line(leg[0] - 2 * x, leg[1] - 2 * y))
        if rounding:
            steps.append(f"q{_numbers(x, y, x + next_x, y + next_y)}")
    return "".join(steps if rounding else steps[:-1]) + "z"


def _line(across: float, down: float) -> str:
    if across and down:
        return f"l{_numbers(across, down)}"
    return f"h{_numbers(across)}" if across else f"v{_numbers(down)}" if down else ""


def _numbers(*values: float) -> str:
    return " ".join(f"{round(each, 2) + 0:g}" for each in values)


def _middles(squares: Iterable[Square], stray: float) -> str:
    """From the back to the front, each a little off its middle so that a wood is not an orchard."""
    return " ".join(
        _numbers(
            x + 0.5 + stray * ((x * 2 + y * 3) % 5 - 2), y + 0.5 + stray * ((x * 3 + y) % 4 - 2)
        )
        for y, x in sorted((y, x) for x, y in squares)
    )


@lru_cache(maxsize=64)
def wall_path(walls: tuple[Segment, ...]) -> str:
    """Moves are relative, which is shorter, and exact since the ends are whole hundredths."""
    steps, (x, y) = ["M0 0"], (0, 0)
    for x1, y1, x2, y2 in walls:
        if (x, y) != (x1, y1):
            steps.append(f"m{_numbers((x1 - x) / UNIT, (y1 - y) / UNIT)}")
        steps.append(_line((x2 - x1) / UNIT, (y2 - y1) / UNIT))
        x, y = x2, y2
    return "".join(steps)


def door_transform(at: Segment) -> str:
    """Lays the drawing of a door along the segment, as thick whatever its length."""
    x1, y1, x2, y2 = (each / UNIT for each in at)
    across, down, length = x2 - x1, y2 - y1, dist((x1, y1), (x2, y2))
    return f"matrix({_numbers(across, down, -down / length, across / length, x1, y1)})scale(.01)"
