"""What makes a map no floor at all. One that passes may still be unfair: see `floor_faults`."""

from collections import Counter

from rules.errors import Unreadable
from rules.grid.floors import (
    MAX_FEATURES,
    MAX_KEYS,
    OPEN,
    SIDE,
    SOLID,
    STEPS,
    Feature,
    Floor,
    Gate,
    astride,
    is_open,
)
from rules.grid.maps import Map
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import Square, square_name


def check_grid(on: Map) -> None:
    if (on.width, on.height) != (SIDE, SIDE):
        raise Unreadable(
            f"A floor of a maze is {SIDE} × {SIDE} squares, and this is {on.width} × {on.height}."
        )
    for x, y in on.ground:
        if on.rows[y][x] not in (OPEN, SOLID):
            raise Unreadable(
                f"The floor has {on.rows[y][x]!r} at {x},{y}. Its rows are of {OPEN} and {SOLID}, "
                "and pits and the like are among its `features`."
            )
    for noun, lines in (("wall", on.walls), ("door", [each.at for each in on.doors])):
        for line in lines:
            if not _follows_the_grid(line):
                raise Unreadable(
                    f"The {noun} {_ends(line)} is off the grid. On a floor it runs along the "
                    "sides of squares, from corner to corner."
                )


def _follows_the_grid(line: Segment) -> bool:
    on_corners = all(each % UNIT == 0 and 0 <= each <= SIDE * UNIT for each in line)
    return on_corners and (line[0] == line[2] or line[1] == line[3])


def _ends(line: Segment) -> str:
    x1, y1, x2, y2 = (each / UNIT for each in line)
    return f"from {x1:g},{y1:g} to {x2:g},{y2:g}"


def door_words(at: Segment) -> str:
    one, other = map(square_name, astride(at))
    return f"between {one} and {other}"


def check_floor(on: Map, floor: Floor) -> None:
    """Raises `Unreadable`, naming the cause."""
    check_grid(on)
    _check_square(on, floor.entrance, "The entrance cannot be there")
    if floor.stairs:
        _check_square(on, floor.stairs, "The stairs cannot be there")
    if floor.stairs == floor.entrance:
        raise Unreadable("The entrance and the stairs down need a square each.")
    _check_doors(on, floor)
    if len(floor.features) > MAX_FEATURES:
        raise Unreadable(
            f"The floor has {len(floor.features):,} features. The limit is {MAX_FEATURES}."
        )
    if len({each.key for each in floor.features if each.key}) > MAX_KEYS:
        raise Unreadable(f"A floor can have {MAX_KEYS} different keys lying on it.")
    for (square, kind), count in Counter((it.at, it.kind) for it in floor.features).items():
        if count > 1:
            raise Unreadable(f"{square_name(square)} has more than one {kind}.")
    for feature in floor.features:
        _check_feature(on, floor, feature)


def _check_square(on: Map, square: Square, lead: str) -> None:
    if fault := on.why_not_stand(square):
        raise Unreadable(f"{lead}: {fault}")


def _check_doors(on: Map, floor: Floor) -> None:
    doors = dict.fromkeys(each.at for each in on.doors)
    for at in doors:
        if at[2] - at[0] + at[3] - at[1] != UNIT:
            raise Unreadable(f"The door {_ends(at)} must be one square wide.")
        if not all(is_open(on, each) for each in astride(at)):
            raise Unreadable(f"The door {door_words(at)} leads into solid rock.")
    for gate in floor.gates:
        if gate.at not in doors:
            raise Unreadable(f"There is no door {_ends(gate.at)} to be {gate.kind}.")
        _check_gate(gate)


def _check_gate(gate: Gate) -> None:
    door, level = f"The door {door_words(gate.at)}", gate.at[1] == gate.at[3]
    ways = [name for name, (_, down) in STEPS.items() if bool(down) == level]
    if gate.key and gate.kind != "locked":
        raise Unreadable(f"{door} has a `key`, so its `kind` must be locked.")
    if gate.towards and gate.kind != "one-way":
        raise Unreadable(f"{door} has `towards`, so its `kind` must be one-way.")
    if gate.kind == "one-way" and gate.towards not in ways:
        raise Unreadable(f"{door} is one-way, so it needs `towards`: {' or '.join(ways)}.")


def _check_feature(on: Map, floor: Floor, it: Feature) -> None:
    what = f"The {'darkness' if it.kind == 'dark' else it.kind} at {square_name(it.at)}"
    _check_square(on, it.at, f"{what} cannot be there")
    for name, given, kind in (("to", it.to, "teleporter"), ("key", it.key, "key")):
        if bool(given) != (it.kind == kind):
            raise Unreadable(f"{what} {'cannot have' if given else 'needs'} `{name}`.")
    if it.foes and it.kind != "fight":
        raise Unreadable(f"{what} cannot have `foes`.")
    if it.kind == "message" and not it.text:
        raise Unreadable(f"{what} needs `text`.")
    if it.kind in ("teleporter", "spinner", "pit") and it.at in (floor.entrance, floor.stairs):
        raise Unreadable(f"{what} cannot be on the stairs.")
    if it.to:
        _check_square(on, it.to, f"{what} cannot lead there")
        if "teleporter" in floor.on(it.to):
            raise Unreadable(f"{what} cannot lead to {square_name(it.to)}, which is a teleporter.")
