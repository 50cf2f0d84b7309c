"""An entry as a tree of controls, which a template draws."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from pydantic import JsonValue

from rules.art import Figure
from rules.core.words import sentence
from rules.homemade.reading import Fault

Single = Literal["flag", "number", "line", "prose", "dice", "menu"]
Style = Single | Literal["id", "picture", "row", "pair", "values", "group", "list"]


class Options(NamedTuple):
    """`groups` are headings, each with its values and their labels."""

    groups: tuple[tuple[str, tuple[tuple[str, str], ...]], ...] = ()
    chosen: str = ""

    @property
    def labels(self) -> dict[str, str]:
        return {value: label for _, options in self.groups for value, label in options}


@dataclass
class Control:
    """`raw` is what it says, and None if nothing. `step` is its place in its parent's `raw`.

    An `idle` one does not apply just now: it is not shown or read, but keeps what was typed.
    `adds` is the noun of what can be added to it. A `lone` list holds one part or none, and a
    `fresh` part has just been added. A menu with `figures` shows one for each value.
    """

    style: Style
    name: str
    label: str
    raw: JsonValue = None
    step: str | int | None = None
    hint: str = ""
    value: str = ""
    options: Options = field(default_factory=Options)
    least: int = 0
    most: int = 0
    children: list[Control] = field(default_factory=list)
    adds: str = ""
    figures: dict[str, Figure] = field(default_factory=dict)
    lone: bool = False
    fresh: bool = False
    rare: bool = False
    idle: bool = False
    changed: bool = False
    fault: str = ""

    @property
    def key(self) -> str:
        """Differs if a browser could not turn the one control into the other."""
        return f"{self.name} {self.style} {zlib.crc32(' '.join(self.options.labels).encode())}"

    @property
    def is_single(self) -> bool:
        return self.style in get_args(Single)

    @property
    def is_wide(self) -> bool:
        """Whether its words need twice the usual room."""
        return any(len(each) > 14 for each in (*self.options.labels.values(), self.label[5:]))

    @property
    def said(self) -> str:
        return self.options.labels.get(self.value, self.value)

    @property
    def title(self) -> str:
        """What a group is known by: its name, or else the first thing that was chosen in it."""
        named = [each for each in self.children if each.step == "name"]
        menus = (each for each in self.children if each.style == "menu" and not each.rare)
        return next((each.said for each in (*named, *menus) if each.value), "")

    @property
    def usual(self) -> list[Control]:
        return [each for each in self.children if not each.rare]

    @property
    def folded(self) -> list[Control]:
        return [each for each in self.children if each.rare]

    @property
    def folded_in_use(self) -> list[str]:
        return [each.label for each in self.folded if each.changed and not each.idle]

    @property
    def folded_labels(self) -> str:
        return ", ".join(each.label for each in self.folded if not each.idle)

    @property
    def faulty(self) -> bool:
        return any(each.fault for each in self.walk())

    @property
    def unfolded(self) -> bool:
        return any(it.fault or it.fresh for each in self.folded for it in each.walk())

    def walk(self) -> Iterator[Control]:
        yield self
        for each in self.children:
            yield from each.walk()

    def blame(self, fault: Fault) -> None:
        """Puts the message beside the nearest control, with labels for the names of fields."""
        found = self
        for step in fault.path:
            inside = (each for each in found.children if each.step == step and each.style != "id")
            found = next(inside, found)
            if found.lone and found.children:
                found = found.children[0]
        labels = {each.step: each.label for each in found.children}
        message = re.sub(r"`(\w+)`", lambda it: f"“{labels.get(it[1], it[1])}”", fault.message)
        found.fault = found.fault or sentence(message)
