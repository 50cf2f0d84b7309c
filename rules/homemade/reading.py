"""Reading one entry as people write it, from a file or a form, with every fault in its place."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TypeAlias

from pydantic import BaseModel, JsonValue, ValidationError

from rules.core.character.lenient import spelling
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Entry
from rules.core.content.kinds import Kind
from rules.core.faults import field_in, message_of
from rules.core.words import (
    UNNAMED,
    as_id,
    as_line,
    as_number,
    as_prose,
    counted,
    is_unseen,
    listed,
)
from rules.homemade import outline as shapes
from rules.homemade.outline import PROVENANCE, Menu, Record, Shape, outline

MAX_DICE, MAX_SIDES = 20, 100
# Powers, effects and the like in one entry that has a form. More would not fit in the form.
MAX_RECORDS = 100

Path: TypeAlias = tuple[str | int, ...]

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True, slots=True)
class Fault:
    path: Path
    message: str

    @property
    def field(self) -> str:
        return field_in(None, self.path)


class _Wrong(Exception):
    pass


def written(entry: BaseModel) -> JsonObject:
    """The one spelling in which an entry is kept and exported."""
    return entry.model_dump(
        mode="json", by_alias=True, exclude_defaults=True, exclude=set(PROVENANCE)
    )


def read_entry(kind: Kind, raw: object) -> JsonObject | list[Fault]:
    reader = _Reader(kind)
    clean = reader.value(outline(kind), raw, ())
    if kind.has_form and reader.records > MAX_RECORDS:
        return [Fault((), f"it can have {MAX_RECORDS} parts, and has {reader.records}")]
    if reader.faults:
        return reader.faults
    return written(kind.model.model_validate_json(json.dumps(clean)))


def read_flag(raw: object, path: Path) -> bool | Fault:
    try:
        return _flag(raw)
    except _Wrong as error:
        return Fault(path, str(error))


def suggestion(given: str, known: Iterable[str]) -> str:
    names = list(known)
    if close := get_close_matches(given[:40], names, 1):
        return f"; did you mean {close[0]}"
    return f"; use {listed(names, 'or')}"


def _shown(raw: object) -> str:
    return f"“{as_line(str(raw))[:40]}”"


def _scalar(raw: object) -> str:
    if not isinstance(raw, str | int | float):
        raise _Wrong("it must be a single value")
    return str(int(raw)) if isinstance(raw, float) and raw.is_integer() else str(raw)


def _flag(raw: object) -> bool:
    if (truth := _TRUTHS.get(as_id(_scalar(raw)))) is None:
        raise _Wrong(f"it must be true or false, not {_shown(raw)}")
    return truth


def _number(shape: shapes.Number, raw: object) -> int:
    number = as_number(_scalar(raw))
    if number is None or not shape.least <= number <= shape.most:
        span = f"{shape.least:,} to {shape.most:,}".replace("-", "−")
        raise _Wrong(f"it must be a whole number from {span}, not {_shown(raw)}")
    return number


def _dice(text: str) -> str:
    found = re.fullmatch(r"([0-9]*) ?d ?([0-9]+)", text.lower())
    if not found:
        raise _Wrong(f"it must be dice alone, such as 2d6, not {_shown(text)}")
    count, sides = int(found[1] or 1), int(found[2])
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        raise _Wrong(f"it can be 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides, not {text}")
    return f"{count}d{sides}"


def _text(shape: shapes.Text, raw: object) -> str:
    text = (as_prose if shape.style == "prose" else as_line)(_scalar(raw))
    text = as_id(text) if shape.style == "id" else text
    if len(text) > shape.most:
        raise _Wrong(f"it can be {shape.most:,} characters long, and is {len(text):,}")
    if shape.style == "id" and not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", text):
        raise _Wrong(f"an id is letters from a to z, digits and hyphens, not {_shown(raw)}")
    return _dice(text) if shape.style == "dice" else text


def _choice(shape: Menu, raw: object) -> str | int:
    """By its value, or failing that by its label. The game checks what refers to an entry."""
    given = as_id(as_line(_scalar(raw)))
    for value in shape.options:
        if as_id(str(value)) == given:
            return value
    if shape.sources:
        return given[: shapes.MAX_LINE]
    for value, label in shape.options.items():
        if as_id(label) == given:
            return value
    raise _Wrong(f"it cannot be {_shown(raw)}{suggestion(given, map(str, shape.options))}")


def _list(raw: object, least: int, most: int) -> list[object]:
    """One thing alone is a list of one."""
    items = list(raw) if isinstance(raw, list) else [raw]
    if len(items) < least:
        raise _Wrong(f"it needs at least {counted(least, 'item')}")
    if len(items) > most:
        raise _Wrong(f"it can hold {counted(most, 'item')}, and has {len(items):,}")
    return items


def _fields(raw: object) -> dict[str, object]:
    if not isinstance(raw, Mapping):
        raise _Wrong("it must be a table of fields, in { }")
    found: dict[str, object] = {}
    for key, value in raw.items():
        if spelling(key) in found:
            raise _Wrong(f"it gives {_shown(key)} twice")
        found[spelling(key)] = value
    return found


def _is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not as_prose(raw))


@dataclass
class _Reader:
    kind: Kind
    faults: list[Fault] = field(default_factory=list)
    records: int = 0

    def value(self, shape: Shape, raw: object, path: Path) -> JsonValue:
        # A form refuses a name that shows nothing, but a stored entry and its file may have one.
        if isinstance(shape, shapes.Text) and isinstance(raw, str) and is_unseen(raw):
            raw = UNNAMED
        try:
            if _is_blank(raw):
                raise _Wrong("it must be filled in")
            return self._value(shape, raw, path)
        except _Wrong as error:
            self.faults.append(Fault(path, str(error)))
            return None

    def _value(self, shape: Shape, raw: object, path: Path) -> JsonValue:
        match shape:
            case shapes.Flag():
                return _flag(raw)
            case shapes.Number():
                return _number(shape, raw)
            case shapes.Text():
                return _text(shape, raw)
            case shapes.Menu():
                return _choice(shape, raw)
            case shapes.Many(item, least, most):
                items = enumerate(_list(raw, least, most))
                return [self.value(item, each, (*path, at)) for at, each in items]
            case shapes.Row(parts):
                pairs = enumerate(zip(parts, _list(raw, len(parts), len(parts)), strict=True))
                return [self.value(part, each, (*path, at)) for at, (part, each) in pairs]
            case shapes.Table():
                return self._table(shape, raw, path)
            case shapes.Variants(tag, menu, records):
                which = self.value(menu, _fields(raw).get(tag), (*path, tag))
                return self._record(records[str(which)], raw, path) if which else None
            case shapes.Record():
                return self._record(shape, raw, path)

    def _table(self, shape: shapes.Table, raw: object, path: Path) -> JsonValue:
        found: JsonObject = {}
        for key, value in _fields(raw).items():
            place = (*path, key)
            found[str(self.value(shape.key, key, place))] = self.value(shape.value, value, place)
        return found

    def _record(self, shape: Record, raw: object, path: Path) -> JsonValue:
        self.records += 1
        given, before = _fields(raw), len(self.faults)
        clean: JsonObject = {"origin": "house"} if issubclass(shape.model, Entry) else {}
        for key in given:
            if key not in shape.slots and not (clean and key in PROVENANCE):
                advice = suggestion(key, shape.slots)
                self.faults.append(Fault((*path, key[:40]), f"there is no such field{advice}"))
        for name, slot in shape.slots.items():
            if slot.required or not _is_blank(given.get(name)):
                clean[name] = self.value(slot.shape, given.get(name), (*path, name))
            elif slot.word.needs:
                clean[name] = self.value(slot.shape, [], (*path, name))
        if len(self.faults) == before:
            self._check(shape, clean, path)
        return clean

    def _check(self, shape: Record, clean: JsonObject, path: Path) -> None:
        """The model's own rules, which concern several fields at once."""
        if not issubclass(shape.model, BaseModel):
            return
        try:
            part = shape.model.model_validate_json(json.dumps(clean))
        except ValidationError as error:
            fault = error.errors()[0]
            self.faults.append(Fault((*path, *fault["loc"][:1]), message_of(fault)))
        else:
            self.faults += (Fault((*path, name), why) for name, why in self.kind.objections(part))
