"""A floor drawn as text, and read from it. A square is two letters wide."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from rules.errors import Unreadable
from rules.grid import cutting
from rules.grid.floors import (
    MAX_KEYS,
    OPEN,
    SIDE,
    SOLID,
    Facing,
    Feature,
    FeatureKind,
    Floor,
    Gate,
    ahead,
    between,
    is_open,
    key_name,
    side,
)
from rules.grid.maps import Map
from rules.grid.segments import Segment
from rules.grid.squares import Square, square_name

ROCK, ENTRANCE, STAIRS = "##", "Up", "Dn"
# Of several on one square, the first is drawn.
FEATURES: dict[FeatureKind, str] = {
    "teleporter": "Te",
    "key": "Ke",
    "fight": "Fi",
    "chest": "Ch",
    "spring": "Wa",
    "pit": "Pi",
    "spinner": "Sp",
    "message": "Ms",
    "dark": "::",
}
ARROWS: dict[Facing, str] = {"north": "^", "east": ">", "south": "v", "west": "<"}
DOOR, LOCKED, SECRET = "D", "L", "S"
_LEGEND = (
    "D door   L locked   1 locked, with a key   S secret   < > ^ v one-way",
    "Up entrance   Dn stairs   ## rock   :: dark   K1 key   Ch chest   Fi fight",
    "Ms message   Wa spring   Pi pit   Sp spinner   Te teleporter",
)
_KINDS = {letters: kind for kind, letters in FEATURES.items()}
_LABEL = re.compile("[a-z0-9]{1,2}")


def keys_of(floor: Floor) -> list[str]:
    """In the order of their numbers in a drawing."""
    named = (*(it.key for it in floor.features), *(it.key for it in floor.gates))
    return list(dict.fromkeys(filter(None, named)))[:MAX_KEYS]


def drawn(on: Map, floor: Floor) -> list[str]:
    keys, lines = keys_of(floor), []
    for y in range(SIDE + 1):
        tops = (_letter(on, (x, y), "north", keys) * 2 for x in range(SIDE))
        lines.append(f"+{'+'.join(tops)}+")
        row = ((x, y) for x in range(SIDE))
        squares = (_letter(on, it, "west", keys) + _letters(on, floor, it, keys) for it in row)
        lines.append(f"{''.join(squares)}|")
    return lines[:-1]


def explained(on: Map, floor: Floor) -> Iterator[str]:
    """The drawing with its rulers and legend, and what it has no room to say."""
    yield f"{on.name}: floor {floor.depth}, {floor.look}"
    yield ("    " + "".join(f"{x:<3}" for x in range(SIDE))).rstrip()
    for number, line in enumerate(drawn(on, floor)):
        yield f"{number // 2 if number % 2 else '':>2} {line}"
    yield from _LEGEND
    yield f"The party enters at {square_name(floor.entrance)}, facing {floor.facing}."
    for number, key in enumerate(keys_of(floor), 1):
        yield f"Lock {number} opens for the {key_name(key)}."
    for each in floor.features:
        foes = ", ".join(f"{monster} × {count}" for monster, count in each.foes)
        detail = f"to {square_name(each.to)}" if each.to else foes or each.text
        if detail and not each.key:
            yield f"{square_name(each.at):>5} {each.kind}: {detail}"


def _letter(on: Map, square: Square, facing: Facing, keys: Sequence[str]) -> str:
    match between(on, square, facing):
        case "open":
            return " "
        case "wall":
            return "-" if facing == "north" else "|"
        case Gate(towards=towards) if towards:
            return ARROWS[towards]
        case Gate(kind="locked", key=key):
            return str(keys.index(key) + 1) if key in keys else LOCKED
        case Gate():
            return SECRET
    return DOOR


def _letters(on: Map, floor: Floor, square: Square, keys: Sequence[str]) -> str:
    if not is_open(on, square):
        return ROCK
    if square in (floor.entrance, floor.stairs):
        return ENTRANCE if square == floor.entrance else STAIRS
    here = floor.on(square)
    if "key" in here and here["key"].key in keys:
        return f"K{keys.index(here['key'].key) + 1}"
    return next((letters for kind, letters in FEATURES.items() if kind in here), "  ")


@dataclass
class Plan:
    """What a drawing shows. Its `features` have no text, and its teleporters lead nowhere."""

    keys: Sequence[str]
    open: set[Square] = field(default_factory=set)
    walls: list[Segment] = field(default_factory=list)
    doors: dict[Segment, Gate | None] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    # The squares of `Up`, `Dn` and the author's own labels.
    labels: dict[str, list[Square]] = field(default_factory=dict)

    @property
    def rows(self) -> list[str]:
        span = range(SIDE)
        return ["".join(OPEN if (x, y) in self.open else SOLID for x in span) for y in span]

    def only(self, label: str) -> Square | None:
        found = self.labels.get(label, [])
        if len(found) > 1:
            places = " and ".join(map(square_name, found[:2]))
            raise Unreadable(f"The plan has “{label}” at {places}, and it can have only one.")
        return found[0] if found else None


def read_plan(text: str, keys: Sequence[str] = ()) -> Plan:
    """One of fewer than 20 × 20 squares has solid rock to its east and south."""
    lines = _lines(text)
    plan = Plan(keys)
    for y, x in product(range(len(lines) // 2), range(len(lines[0]) // 3)):
        _read_square(plan, (x, y), lines[2 * y + 1][3 * x + 1 : 3 * x + 3].strip())
    for square, facing, letter in _sides(lines):
        _read_side(plan, square, facing, letter)
    plan.walls = cutting.joined(plan.walls)
    return plan


def _lines(text: str) -> list[str]:
    lines = [each.strip() for each in text.strip().splitlines()]
    if len(lines) not in range(3, 2 * SIDE + 2, 2) or len(lines[0]) not in range(
        4, 3 * SIDE + 2, 3
    ):
        raise Unreadable(
            f"The plan has {len(lines)} lines of {len(lines[0]) if lines else 0} letters. "
            f"One of {SIDE} × {SIDE} squares has {2 * SIDE + 1} lines of {3 * SIDE + 1}."
        )
    for number, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            raise Unreadable(
                f"Line {number} of the plan has {len(line)} letters, and the first has "
                f"{len(lines[0])}. Each line begins and ends with the outer wall."
            )
    return lines


def _key(plan: Plan, digit: str, square: Square) -> str:
    if not 1 <= int(digit) <= len(plan.keys):
        raise Unreadable(
            f"The plan has key {digit} at {square_name(square)}, and `keys` names {len(plan.keys)}."
        )
    return plan.keys[int(digit) - 1]


def _read_square(plan: Plan, square: Square, letters: str) -> None:
    if letters == ROCK:
        return
    plan.open.add(square)
    if letters in _KINDS:
        plan.features.append(Feature(square, _KINDS[letters]))
    elif re.fullmatch("K[0-9]", letters):
        plan.features.append(Feature(square, "key", key=_key(plan, letters[1], square)))
    elif letters in (ENTRANCE, STAIRS) or _LABEL.fullmatch(letters):
        plan.labels.setdefault(letters, []).append(square)
    elif letters:
        known = " ".join((ROCK, ENTRANCE, STAIRS, *_KINDS, "K1"))
        raise Unreadable(
            f"The plan has “{letters}” at {square_name(square)}. A square has one of {known}, "
            "or a label in small letters and digits."
        )


def _sides(lines: Sequence[str]) -> Iterator[tuple[Square, Facing, str]]:
    for y, x in product(range(len(lines) // 2), range(len(lines[0]) // 3)):
        top = lines[2 * y][3 * x + 1 : 3 * x + 3]
        yield (x, y), "north", "".join(dict.fromkeys(top.strip("- "))) or top.strip()[:1]
        yield (x, y), "west", lines[2 * y + 1][3 * x].strip()


def _read_side(plan: Plan, square: Square, facing: Facing, letter: str) -> None:
    at, joins = side(square, facing), {square, ahead(square, facing)} <= plan.open
    ways: tuple[Facing, ...] = ("north", "south") if facing == "north" else ("east", "west")
    arrows = {ARROWS[each]: each for each in ways}
    if letter in ("", "-", "|", SOLID):
        plan.walls += [at] if letter and joins else []
    elif letter in arrows:
        plan.doors[at] = Gate(at, "one-way", towards=arrows[letter])
    elif re.fullmatch("[0-9]", letter):
        plan.doors[at] = Gate(at, "locked", _key(plan, letter, square))
    elif letter in (DOOR, LOCKED, SECRET):
        plan.doors[at] = {LOCKED: Gate(at, "locked"), SECRET: Gate(at, "secret")}.get(letter)
    else:
        known = " ".join((DOOR, LOCKED, SECRET, *arrows))
        raise Unreadable(
            f"The plan has “{letter}” on the {facing} side of {square_name(square)}. "
            f"A door there is one of {known}, or the number of its key."
        )
