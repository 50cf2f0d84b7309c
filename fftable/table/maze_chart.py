"""A maze's map as a panel. It is cut into strips, so that a step sends again only what it drew."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from fftable.table.screen import Fold, Panel, Screen
from rules.adventures.maze.views import Chart, Jotting, Mark, MazeView
from rules.grid.floors import FACINGS, STEPS, Facing
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import Square

_STRIP = 4
# A small map shows so many squares across, around the party.
_NEAR = 10


@dataclass(frozen=True, slots=True)
class Strip:
    """`paths` are by class, in squares."""

    paths: tuple[tuple[str, str], ...]
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class MazeMap(Panel):
    """`turn` is in degrees from north. The GM sees where a party is that is `lost`.

    `near` is the transform that brings the party's surroundings close. `notes` come with the
    `enlarged` map, and `tools` are the keys of what the viewer can do with a square.
    """

    NAME = "maze_map"
    width: int
    height: int
    depth: int
    strips: tuple[Strip, ...]
    at: Square | None
    facing: Facing | None
    turn: int
    lost: bool
    near: str
    home: int | None
    enlarged: Fold
    notes: tuple[Jotting, ...]
    tools: tuple[str, ...]


def _runs(places: Iterable[Square]) -> Iterator[tuple[int, int, int]]:
    """Neighbours along a line: the first one's place on it, the line, and how many they are."""
    ordered = enumerate(sorted((line, along) for along, line in places))
    for (line, _), run in groupby(ordered, lambda it: (it[1][0], it[1][1] - it[0])):
        alongs = [along for _, (_, along) in run]
        yield alongs[0], line, len(alongs)


def _ground(squares: Iterable[Square]) -> str:
    """To be stroked one square wide, and moved half a square down."""
    return "".join(f"M{x} {y}h{length}" for x, y, length in _runs(squares))


def _lines(sides: Iterable[Segment]) -> str:
    starts = [(it[0] // UNIT, it[1] // UNIT, it[1] == it[3]) for it in sides]
    upright = _runs((y, x) for x, y, level in starts if not level)
    level = _ground((x, y) for x, y, level in starts if level)
    return level + "".join(f"M{x} {y}v{length}" for y, x, length in upright)


def _arrow(side: Segment, towards: Facing) -> str:
    (x, y), left, top = STEPS[towards], (side[0] + side[2]) / 2, (side[1] + side[3]) / 2
    return f"M{left / UNIT - y / 4:g} {top / UNIT - x / 4:g}l{y / 2:g} {x / 2:g} " + (
        f"{x * 0.45 - y / 4:g} {y * 0.45 - x / 4:g}z"
    )


def _strip(rows: range, chart: Chart, known: Chart) -> Strip:
    def ground(squares: Iterable[Square]) -> str:
        return _ground(each for each in squares if each[1] in rows)

    sides = [(side, face) for side, face in chart.sides if side[1] // UNIT in rows]
    doors = sorted({face for _, face in sides} - {"wall"})
    paths = {
        "ground unknown": ground(chart.seen - known.seen),
        "ground known": ground(known.seen),
        "ground searched": ground(known.searched),
        "ground noted": ground({each.at for each in known.notes}),
        "wall": _lines(side for side, _ in sides),
        **{f"door {kind}": _lines(it for it, face in sides if face == kind) for kind in doors},
        "arrow": "".join(_arrow(*it) for it in chart.arrows if it[0][1] // UNIT in rows),
    }
    marks = tuple(each for each in chart.marks if each.at[1] in rows)
    return Strip(tuple((f"chart-{name}", path) for name, path in paths.items() if path), marks)


@lru_cache(maxsize=32)
def _strips(chart: Chart, known: Chart) -> tuple[Strip, ...]:
    """Every watcher has the same, so it is worked out once."""
    tops = range(0, chart.height, _STRIP)
    rows = (range(top, top + _STRIP + (top == tops[-1])) for top in tops)
    return tuple(_strip(each, chart, known) for each in rows)


def _near(chart: Chart) -> str:
    if not chart.at:
        return ""
    size = max(chart.width, chart.height)
    left, top = (min(max(it + 0.5 - _NEAR / 2, -2), size - _NEAR + 2) for it in chart.at)
    return f"scale({size / _NEAR:g}) translate({-left:g} {-top:g})"


def panel(view: MazeView, tools: tuple[str, ...], screen: Screen) -> MazeMap:
    chart, enlarged = view.truth or view.chart, screen.fold("maze-map")
    return MazeMap(
        width=chart.width,
        height=chart.height,
        depth=view.depth,
        strips=_strips(chart, view.chart),
        at=chart.at,
        facing=chart.facing,
        turn=90 * FACINGS.index(chart.facing or "north"),
        lost=view.lost,
        near=_near(chart),
        home=view.home,
        enlarged=enlarged,
        notes=view.chart.notes if enlarged.wanted and not screen.read_only else (),
        tools=tools,
    )
