"""The editor's palette. Another kind of map is drawn with another list of tools."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.grid import editing
from rules.grid.editing import Stroke
from rules.grid.maps import Map
from rules.grid.marks import MARKS, Ground


@dataclass(frozen=True, slots=True)
class Tool:
    """`gesture` is how a stroke is previewed, and a `trail` has a rectangle to `fill` as well.

    It is shown by a sample of its `mark`, or else by its `icon`.
    """

    key: str
    label: str
    hint: str
    gesture: Literal["trail", "block", "line", "box"]
    draw: Callable[[Map, Stroke], Map]
    fill: Callable[[Map, Stroke], Map] | None = None
    icon: str = ""
    mark: str = ""


_DOES = {
    Ground.FLOOR: "Open ground.",
    Ground.DIFFICULT: "Difficult: a step into it costs 2.",
    Ground.SOLID: "Solid: it blocks movement and sight.",
    Ground.PIT: "Nobody walks into it, but they can be pushed.",
    Ground.HARMFUL: "Harmful: it hurts whoever enters it.",
}


def _paint(mark: str) -> Tool:
    ground, look = MARKS[mark]
    label = "Solid wall" if mark == editing.ROCK else look.capitalize()
    draw, fill = partial(editing.brush, mark), partial(editing.fill, mark)
    return Tool(look.replace(" ", "-"), label, _DOES[ground], "trail", draw, fill, mark=mark)


ROOM = Tool(
    "room", "Room", "Drag over its squares to wall them in.", "block", editing.room, icon="room"
)
ERASE = Tool(
    "erase",
    "Erase",
    "Tap one thing, or drag along a wall or round an area.",
    "box",
    editing.erase,
    icon="erase",
)
BUILDING = (
    ROOM,
    Tool(
        "thin-wall",
        "Wall",
        "Drag from corner to corner, or tap the side of a square.",
        "line",
        editing.wall,
        icon="wall",
    ),
    Tool(
        "door",
        "Door",
        "Tap the side of a square. Tap a door to open or shut it.",
        "line",
        editing.door,
        icon="door",
    ),
    Tool(
        "start",
        "Party",
        "Tap the squares where the party starts, or drag over them.",
        "block",
        editing.party_start,
        icon="party",
    ),
    ERASE,
)
GROUND = tuple(map(_paint, MARKS))
