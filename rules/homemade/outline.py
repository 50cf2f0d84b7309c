"""What an entry may hold, worked out from its pydantic model and its game's wording.

Home-made values get limits even where the schema has none, so that none can swamp a battle.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, JsonValue
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from rules.core.content.entries import Id
from rules.core.content.kinds import Kind
from rules.homemade.wording import Word, Wording, plain_name, wording_at

MAX_NUMBER = 99
MAX_LINE = 80
MAX_PROSE = 2000
MAX_PARTS = 20
MAX_VALUES = 100
# Nobody is asked for these: whatever is home-made is `house`.
PROVENANCE = ("origin", "named_in_source", "home_made")

_ID_PATTERN = get_args(Id)[1].pattern


@dataclass(frozen=True)
class Flag:
    pass


@dataclass(frozen=True)
class Number:
    least: int
    most: int


@dataclass(frozen=True)
class Text:
    most: int
    style: Literal["line", "prose", "dice", "id"]


@dataclass(frozen=True)
class Menu:
    """`options` are labels by value. `sources` add the ids of entries: see `Word.menu`."""

    options: dict[str | int, str]
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Many:
    item: Shape
    least: int
    most: int


@dataclass(frozen=True)
class Row:
    items: tuple[Shape, ...]


@dataclass(frozen=True)
class Table:
    """A `whole` one has a value for every key of its menu."""

    key: Shape
    value: Shape
    whole: bool


@dataclass(frozen=True)
class Slot:
    """A field. Its `default` counts only if it is not `required`."""

    name: str
    shape: Shape
    word: Word
    required: bool
    default: JsonValue


@dataclass(frozen=True)
class Record:
    model: type
    slots: dict[str, Slot]


@dataclass(frozen=True)
class Variants:
    """One of several records, which the value of their field `tag` tells apart."""

    tag: str
    menu: Menu
    records: dict[str, Record]


Shape: TypeAlias = Flag | Number | Text | Menu | Many | Row | Table | Record | Variants


# Working an outline out takes a hundred times as long as reading an entry with it.
@cache
def outline(kind: Kind) -> Record:
    return _Outliner(wording_at(kind.wording)).record(kind.model)


def _setting(marks: tuple[object, ...], name: str) -> object:
    return next((it for each in marks if (it := getattr(each, name, None)) is not None), None)


def _bounds(marks: tuple[object, ...], name: str, *more: int | None) -> list[int]:
    return [each for each in (_setting(marks, name), *more) if isinstance(each, int)]


def _bare(hint: object) -> tuple[object, tuple[object, ...]]:
    """The type without `Annotated` and `| None`, and the constraints that were on it."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner, marks = _bare(args[0])
        nested = (it for each in args[1:] if isinstance(each, FieldInfo) for it in each.metadata)
        return inner, (*args[1:], *nested, *marks)
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        return _bare(args[0])
    return hint, ()


def _values(hint: object) -> list[str | int]:
    """Of an enum, a literal, or a union of those."""
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [each.value for each in hint]
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if get_origin(hint) in (Union, UnionType):
        return [value for each in get_args(hint) for value in _values(each)]
    return []


def _fields(model: type) -> Iterator[tuple[str, FieldInfo]]:
    if issubclass(model, BaseModel):
        yield from ((it.alias or name, it) for name, it in model.model_fields.items())
    elif dataclasses.is_dataclass(model):
        hints = get_type_hints(model)
        for each in dataclasses.fields(model):
            yield each.name, FieldInfo.from_annotated_attribute(hints[each.name], each)


@dataclass(frozen=True)
class _Outliner:
    wording: Wording

    def record(self, model: type) -> Record:
        slots = [self.slot(model, *each) for each in _fields(model) if each[0] not in PROVENANCE]
        return Record(model, {it.name: it for it in sorted(slots, key=lambda it: it.word.order)})

    def slot(self, model: type, name: str, field: FieldInfo) -> Slot:
        word, required = self.wording.word(model, name), field.is_required()
        shape = self.shape(field.annotation, name, word, (field, *field.metadata))
        default = None if required else field.get_default(call_default_factory=True)
        return Slot(name, shape, word, required, to_jsonable_python(default, exclude_none=True))

    def shape(self, given: object, name: str, word: Word, outer: tuple[object, ...] = ()) -> Shape:
        hint, marks = _bare(given)
        marks, args = (*outer, *marks), get_args(hint)
        if isinstance(tag := _setting(marks, "discriminator"), str):
            return self.variants(tag, args)
        if get_origin(hint) is tuple and args[-1] is ...:
            return self.many(self.shape(args[0], name, word), word, marks)
        if get_origin(hint) is tuple:
            return Row(tuple(self.shape(each, name, word) for each in args))
        if get_origin(hint) is dict:
            value = self.shape(args[1], name, word.model_copy(update={"menu": ()}))
            whole = _setting(marks, "min_length") == len(_values(args[0]))
            return Table(self.shape(args[0], name, word), value, whole)
        if isinstance(hint, type) and (
            issubclass(hint, BaseModel) or dataclasses.is_dataclass(hint)
        ):
            return self.record(hint)
        return self.scalar(hint, name, word, marks)

    def variants(self, tag: str, models: tuple[type, ...]) -> Variants:
        records = {
            str(value): self.record(model)
            for model in models
            for value in _values(dict(_fields(model))[tag].annotation)
        }
        return Variants(tag, self.menu(list(records), (tag,)), records)

    def many(self, item: Shape, word: Word, marks: tuple[object, ...]) -> Many:
        usual = MAX_PARTS if isinstance(item, Record | Variants) else MAX_VALUES
        least = max(_bounds(marks, "min_length", word.needs))
        return Many(item, least, min(_bounds(marks, "max_length", word.holds or usual)))

    def scalar(self, hint: object, name: str, word: Word, marks: tuple[object, ...]) -> Shape:
        if values := _values(hint):
            return self.menu(values, word.menu or (name,))
        if hint is bool:
            return Flag()
        if hint is int:
            least = max(_bounds(marks, "ge", word.least), default=-MAX_NUMBER)
            return Number(least, min(_bounds(marks, "le", word.most), default=MAX_NUMBER))
        if hint is not str:
            raise TypeError(f"Home-made content cannot hold {name}: {hint}")
        if word.menu:
            sources = tuple(each for each in word.menu if each not in self.wording.values)
            return Menu(dict(self.labels(word.menu)), sources)
        if _setting(marks, "pattern") == _ID_PATTERN:
            return Text(MAX_LINE, "id")
        most = min(
            _bounds(marks, "max_length", (word.holds or MAX_PROSE) if word.long else MAX_LINE)
        )
        if word.dice:
            return Text(most, "dice")
        return Text(most, "prose" if word.long else "line")

    def labels(self, tables: tuple[str, ...]) -> list[tuple[str | int, str]]:
        return [pair for each in tables for pair in self.wording.values.get(each, {}).items()]

    def menu(self, values: list[str | int], tables: tuple[str, ...]) -> Menu:
        """In the order of the labels, which puts the usual ones first."""
        labels = dict(self.labels(tables))
        places = {value: at for at, value in enumerate(labels)}
        ordered = sorted(values, key=lambda it: places.get(str(it), len(places)))
        return Menu({it: labels.get(str(it)) or plain_name(it) for it in ordered})
