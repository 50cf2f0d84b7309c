"""What sets each depth apart, from styles.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel

from rules.errors import Unreadable
from rules.grid.floors import DEEPEST, Look

Shape: TypeAlias = Literal[
    "cell", "chamber", "gallery", "ell", "cross", "round", "pillared", "cloister", "cavern"
]
Trick: TypeAlias = Literal[
    "pits", "dark", "spinners", "teleporters", "one-way", "keys", "locks", "secrets", "lairs"
]


class Layout(BaseModel):
    """`rooms` are dug until they cover so many squares, with a `gap` of rock or corridor between.

    `straight` is the chance that a corridor runs on, and `doors` that a room's way in has one.
    """

    shapes: list[Shape]
    rooms: int
    gap: int
    straight: float
    doors: float
    loops: int
    centre: Shape | None = None


class Style(BaseModel):
    depth: int
    names: list[str]
    look: Look
    layout: Layout
    trick: Trick
    wandering: int
    greeting: str

    @property
    def label(self) -> str:
        words = {"dark": "darkness", "one-way": "one-way doors", "secrets": "secret doors"}
        return f"Floor {self.depth}: {self.look}, with {words.get(self.trick, self.trick)}"


class Styles(BaseModel):
    floors: list[Style]
    keys: list[str]
    hints: dict[str, list[str]]
    scrawls: dict[Look, list[str]]


@cache
def styles() -> Styles:
    file = tomllib.loads(Path(__file__).with_name("styles.toml").read_text(encoding="utf-8"))
    floors = [
        each | {"depth": depth, "layout": file["layouts"][each["layout"]]}
        for depth, each in enumerate(file["floors"], 1)
    ]
    return Styles.model_validate(file | {"floors": floors})


def style_at(depth: int) -> Style:
    if not 1 <= depth <= DEEPEST:
        raise Unreadable(f"The floors run from 1 to {DEEPEST}, so there is no floor {depth:,}.")
    return styles().floors[depth - 1]
