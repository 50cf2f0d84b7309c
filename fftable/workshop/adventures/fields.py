"""A form as a tree of boxes. It only carries what is typed: `read_entry` judges that."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Literal, TypeAlias

from pydantic import JsonValue

from rules.core.character.stored import JsonObject
from rules.core.words import as_prose, sentence
from rules.homemade.reading import Path

# What a browser sends, by name. A row of a list counts from 1, as in `ways.2.to`.
Typed: TypeAlias = Mapping[str, list[str]]
Style: TypeAlias = Literal[
    "line", "prose", "number", "flag", "menu", "ticks", "hidden", "script", "flags", "item",
    "items", "square", "squares", "numbers", "step", "pictures", "group", "rows", "panel", "fold",
]  # fmt: skip

# These only lay their parts out, which belong to the record around them.
_LAYOUT = ("panel", "fold")


class Mistyped(Exception):
    """The reason is shown beside the box."""


@dataclass(frozen=True)
class Field:
    """An empty one takes the schema's default, which `blank` words.

    `menu` names its options in `Menus`. One that `makes` also takes the name of a new option.
    """

    name: str
    label: str
    style: Style = "line"
    hint: str = ""
    menu: str = ""
    blank: str = ""
    makes: str = ""
    parts: tuple[Field, ...] = ()


@dataclass
class Box:
    """`new` is the name typed for an option that is to be made. A row can be `dropped`."""

    field: Field
    name: str
    values: list[str] = dataclasses.field(default_factory=list)
    boxes: list[Box] = dataclasses.field(default_factory=list)
    new: str = ""
    dropped: bool = False
    fault: str = ""

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""

    @property
    def used(self) -> bool:
        return any(each.values or each.new for each in self.walk())

    @property
    def faulty(self) -> bool:
        return any(each.fault for each in self.walk())

    @property
    def own(self) -> dict[str, Box]:
        """Those for the fields of its record, however they are laid out."""
        found: dict[str, Box] = {}
        for each in self.boxes:
            found |= each.own if each.field.style in _LAYOUT else {each.field.name: each}
        return found

    @property
    def kept(self) -> list[Box]:
        """Of its rows."""
        return [each for each in self.boxes if each.used and not each.dropped]

    def walk(self) -> Iterator[Box]:
        yield self
        for each in self.boxes:
            yield from each.walk()

    def trail(self, path: Path) -> list[Box]:
        """The boxes on the way to a place in its record, for as far as it has them."""
        inside = enumerate(self.kept) if self.field.style == "rows" else self.own.items()
        inner = next((box for key, box in inside if (key,) == path[:1]), None)
        return [inner, *inner.trail(path[1:])] if inner else []

    def blame(self, path: Path, message: str) -> None:
        [self, *self.trail(path)][-1].fault = sentence(message)

    def read(self, reader: Callable[[Box], JsonValue]) -> JsonValue:
        """None if it is empty, or is mistyped."""
        if self.field.style == "rows":
            return [each.read(reader) for each in self.kept] or None
        if self.field.style == "group":
            return _filled(self.record(reader)) or None
        try:
            return reader(self) if self.used else None
        except Mistyped as error:
            self.fault = str(error)
            return None

    def record(self, reader: Callable[[Box], JsonValue]) -> JsonObject:
        return {name: each.read(reader) for name, each in self.own.items()}


def _filled(record: JsonObject) -> JsonObject:
    return {name: each for name, each in record.items() if each is not None}


def _inside(prefix: str, name: object) -> str:
    return f"{prefix}.{name}" if prefix else str(name)


def form_of(fields: tuple[Field, ...], typed: Typed, spare: int = 0) -> Box:
    """Each list ends in so many `spare` rows, and a list inside a row in one at most."""
    return _box(Field("", "", "group", parts=fields), "", typed, spare)


def _box(it: Field, name: str, typed: Typed, spare: int) -> Box:
    if it.style == "rows":
        return Box(it, name, boxes=_rows(it, name, typed, spare))
    if it.parts:
        named = ((p, name if p.style in _LAYOUT else _inside(name, p.name)) for p in it.parts)
        return Box(it, name, boxes=[_box(part, key, typed, spare) for part, key in named])
    values = list(filter(None, map(as_prose, typed.get(name, ()))))
    new = as_prose("".join(typed.get(f"{name}.new", ()))) if it.makes else ""
    return Box(it, name, values, new=new)


def _rows(it: Field, name: str, typed: Typed, spare: int) -> list[Box]:
    def row(at: int) -> Box:
        whole = Field("", str(at), "group", parts=it.parts)
        box = _box(whole, f"{name}.{at}", typed, min(spare, 1))
        box.dropped = f"{name}.{at}.drop" in typed
        return box

    rows = [row(at) for at in takewhile(lambda at: f"{name}.{at}" in typed, count(1))]
    while rows and not rows[-1].used:
        rows.pop()
    return [*rows, *(row(len(rows) + 1 + more) for more in range(spare))]


def typed_of(
    fields: Sequence[Field],
    data: JsonObject,
    spell: Callable[[Field, JsonValue], list[str]],
    prefix: str = "",
) -> dict[str, list[str]]:
    """What would have to be typed to give a record."""
    found: dict[str, list[str]] = {}
    for it in fields:
        name, value = _inside(prefix, it.name), data.get(it.name)
        if it.style in _LAYOUT:
            found |= typed_of(it.parts, data, spell, prefix)
        elif it.style == "group" and isinstance(value, dict):
            found |= typed_of(it.parts, value, spell, name)
        elif it.style == "rows":
            for at, row in enumerate(records(value), 1):
                found |= {f"{name}.{at}": [""], **typed_of(it.parts, row, spell, f"{name}.{at}")}
        elif value is not None:
            found[name] = spell(it, value)
    return found


def records(value: JsonValue) -> list[JsonObject]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
