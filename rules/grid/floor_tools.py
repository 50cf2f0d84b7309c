"""The editor's palette for a floor of a maze."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.grid import editing, floor_editing
from rules.grid.floor_editing import Sketch
from rules.grid.floors import OPEN, SOLID, FeatureKind, GateKind
from rules.grid.maps import Map
from rules.grid.squares import Square


@dataclass(frozen=True, slots=True)
class FloorTool:
    """As a `Tool`. `asks` names what must be typed or chosen beside it."""

    key: str
    label: str
    hint: str
    gesture: Literal["trail", "block", "line", "box", "piece", "arrow"]
    draw: Callable[[Sketch], Map]
    fill: Callable[[Sketch], Map] | None = None
    asks: Literal["", "text", "key", "foes"] = ""


def _brush(key: str, hint: str, cover: Callable[[Sketch, Iterable[Square]], Map]) -> FloorTool:
    return FloorTool(
        key,
        key.capitalize(),
        hint,
        "trail",
        lambda it: cover(it, editing.trail_of(it.map, it.stroke)),
        lambda it: cover(it, editing.block_of(it.map, it.stroke)),
    )


def _door(kind: GateKind | None, hint: str) -> FloorTool:
    key, draw = kind or "door", partial(floor_editing.door, kind)
    hint = f"Tap the side of a square. {hint}".strip()
    return FloorTool(
        key, key.capitalize(), hint, "line", draw, asks="key" if kind == "locked" else ""
    )


def _piece(kind: FeatureKind, does: str) -> FloorTool:
    hint, draw = f"{does} Tap to add or remove one.", partial(floor_editing.toggle, kind)
    return FloorTool(kind, kind.capitalize(), hint, "piece", draw)


BUILDING = (
    FloorTool(
        "room",
        "Room",
        "Drag over its squares to dig it and wall it in.",
        "block",
        lambda it: floor_editing.room(it, editing.block_of(it.map, it.stroke)),
    ),
    FloorTool(
        "wall",
        "Wall",
        "Drag along the lines, or tap the side of a square.",
        "line",
        floor_editing.wall,
    ),
    _brush("dig", "Drag through rock to dig a corridor.", partial(floor_editing.paint, OPEN)),
    _brush("rock", "Drag over squares to make them solid.", partial(floor_editing.paint, SOLID)),
    FloorTool(
        "erase",
        "Erase",
        "Tap one thing, or drag along a wall or round an area.",
        "box",
        floor_editing.erase,
    ),
    _door(None, ""),
    _door("locked", "With no key it can be picked."),
    _door("secret", "It is a wall until it is found."),
    _door("one-way", "Tap again to turn it round."),
    FloorTool(
        "entrance",
        "Entrance",
        "Tap a square. Tap it again to turn the party.",
        "piece",
        floor_editing.entrance,
    ),
    FloorTool(
        "stairs", "Stairs", "Tap the square of the stairs down.", "piece", floor_editing.stairs
    ),
)
FEATURES = (
    FloorTool(
        "fight",
        "Fight",
        "Choose monsters, then tap. Tap with others to add them.",
        "piece",
        floor_editing.fight,
        asks="foes",
    ),
    _piece("chest", "Its trap and treasure are rolled."),
    FloorTool(
        "key",
        "Key",
        "Name it as its lock does, then tap a square.",
        "piece",
        floor_editing.key,
        asks="key",
    ),
    FloorTool(
        "message",
        "Message",
        "Write it, then tap a square.",
        "piece",
        floor_editing.message,
        asks="text",
    ),
    _piece("spring", "It heals a little, once."),
    _piece("pit", "It hurts whoever does not dodge."),
    _piece("spinner", "It turns the party unawares."),
    FloorTool(
        "teleporter",
        "Teleport",
        "Drag from its square to where it leads.",
        "arrow",
        floor_editing.teleporter,
    ),
    _brush("dark", "Drag over squares in which nothing can be seen.", floor_editing.darken),
)
TOOLS = {each.key: each for each in (*BUILDING, *FEATURES)}
