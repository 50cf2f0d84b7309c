"""`fftable map` and `fftable maze`: a map as text or as a map file, and the ruler."""

import json
import secrets
from argparse import Namespace
from collections.abc import Iterator

from fftable.cli.reading import from_file
from rules.core.words import as_line
from rules.errors import Unreadable
from rules.files import maps
from rules.grid import floor_plans, mazes
from rules.grid.maps import Map
from rules.grid.marks import MARKS
from rules.grid.measuring import measure
from rules.grid.segments import UNIT, Segment, squares_touched, touch
from rules.grid.squares import Square, read_square

_COVER = {
    "none": "no cover",
    "cover": "cover",
    "superior": "superior cover",
    "blocked": "out of sight",
}


def map(args: Namespace) -> int:
    if (args.start is None) != (args.end is None):
        raise Unreadable("Give both --from and --to, or neither.")
    on = from_file(args.file, maps.MAX_BYTES, lambda it: maps.read_file(it, args.file.stem)).map
    if args.start is None:
        print(maps.write_file(on).rstrip() if args.json else "\n".join(_as_text(on)))
        return 0
    found = measure(on, _square(args.start, "--from"), _square(args.end, "--to"))
    cost = "no way there" if found.cost is None else f"cost {found.cost}"
    said = f"Distance {found.distance}, {cost}, {_COVER[found.cover]}."
    print(json.dumps(found._asdict()) if args.json else said)
    return 0


def maze(args: Namespace) -> int:
    seed = secrets.token_hex(4) if args.seed is None else args.seed.strip()
    on = mazes.from_seed(args.floor, as_line(seed))
    lines = (*_as_text(on), f"Seed {seed}.")
    print(maps.write_file(on).rstrip() if args.json else "\n".join(lines))
    return 0


def _as_text(on: Map) -> Iterator[str]:
    return floor_plans.explained(on, on.floor) if on.floor else _drawn(on)


def _square(text: str, flag: str) -> Square:
    if not (square := read_square(text)):
        raise Unreadable(
            f"{flag} takes a column and a row, such as 3,4, not “{text[:20].strip()}”."
        )
    return square


def _drawn(on: Map) -> Iterator[str]:
    """Squares are on the odd lines and columns, with their sides between them."""
    cells = [[" "] * (2 * on.width + 1) for _ in range(2 * on.height + 1)]
    for x, y in on.ground:
        cells[2 * y + 1][2 * x + 1] = "@" if (x, y) in on.start else on.rows[y][x]
    doors = [(each.at, "/" if each.open else "D") for each in on.doors]
    for segment, sign in (*((each, "") for each in on.walls), *doors):
        middle = round((segment[0] + segment[2]) / UNIT), round((segment[1] + segment[3]) / UNIT)
        for x, y in (*_crossed(segment), *([middle] if sign else [])):
            if 0 <= x <= 2 * on.width and 0 <= y <= 2 * on.height:
                cells[y][x] = sign or "-|"[y % 2]
    yield f"{on.name}: {on.width} × {on.height} squares"
    yield ("    " + "".join(f"{x:<10}" for x in range(0, on.width, 5))).rstrip()
    for y, line in enumerate(cells):
        yield f"{y // 2 if y % 2 else '':>2} {''.join(line)}".rstrip()
    signs = {mark: it.look for mark, it in MARKS.items()}
    signs |= {"@": "the party's start", "|": "wall", "D": "shut door", "/": "open door"}
    used = {each for line in cells for each in line}
    yield "   ".join(f"{sign} {meaning}" for sign, meaning in signs.items() if sign in used)


def _crossed(segment: Segment) -> Iterator[Square]:
    """The places in the drawing of the sides that it stops anyone from stepping over."""
    half = UNIT // 2
    for x, y in squares_touched(segment):
        middle = x * UNIT + half, y * UNIT + half
        for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if touch(segment, (*middle, middle[0] + across * UNIT, middle[1] + down * UNIT)):
                yield 2 * x + 1 + across, 2 * y + 1 + down
