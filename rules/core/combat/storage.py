"""Storing a state: every field, a version, and what never changes set aside as blocks."""

from __future__ import annotations

import hashlib
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from cachetools import LRUCache, cached
from pydantic import GetPydanticSchema, SerializationInfo, TypeAdapter, ValidationInfo
from pydantic_core import CoreSchema, core_schema, to_json

from rules.core.activity import BLOCK, Snapshot
from rules.errors import Unreadable

T = TypeVar("T")
Document: TypeAlias = dict[str, Any]
Upgrade: TypeAlias = Callable[[Document], Document]

_CACHED_BYTES = 6_000_000


@dataclass(frozen=True)
class Storage(Generic[T]):
    """The first of `upgrades` turns version 1 into version 2, and so on up to the present one.

    An upgrade is given the whole document, with its blocks in place, and may change it.
    """

    shape: type[T]
    upgrades: Sequence[Upgrade] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def write(self, state: T) -> Snapshot:
        blocks: dict[str, str] = {}
        fields = _adapter(self.shape).dump_python(state, mode="json", context=blocks)
        return Snapshot(to_json({"version": self.version} | fields).decode(), blocks)

    def read(self, snapshot: Snapshot) -> T:
        document = json.loads(snapshot.state)
        if document.get("version") != self.version:
            document = self.upgraded(whole(snapshot))
        adapter: TypeAdapter[T] = _adapter(self.shape)
        return adapter.validate_python(document, strict=False, context=snapshot.blocks)

    def upgraded(self, document: Document) -> Document:
        version = document.get("version")
        if version not in range(1, self.version + 1):
            raise Unreadable(f"version: this release reads none later than {self.version}")
        try:
            for upgrade in self.upgrades[document["version"] - 1 :]:
                document = upgrade(document)
        except KeyError as missing:
            raise Unreadable(f"{missing.args[0]}: it is missing") from None
        return document | {"version": self.version}


def whole(snapshot: Snapshot) -> Document:
    """The state with its blocks in place."""

    def resolved(part: Document) -> object:
        return json.loads(snapshot.blocks[part[BLOCK]]) if BLOCK in part else part

    document: Document = json.loads(snapshot.state, object_hook=resolved)
    return document


def fill_defaults(state: Document, record: Path) -> dict[str, list[Document]]:
    """Put in the defaults that version 1 left out, and return its objects by their class.

    `record` has the `defaults` of each class of that time, and the class that each field `holds`:
    a name, `{"values": name}` for a dictionary, or `{"do": {tag: name}}` for one of several.
    """
    classes, found = json.loads(record.read_bytes()), defaultdict[str, list[Document]](list)

    def fill(value: object, held: Any) -> None:
        match value, held:
            case list(members), _:
                for each in members:
                    fill(each, held)
            case dict(members), {"values": name}:
                fill(list(members.values()), name)
            case {"do": str(tag)}, {"do": names} if tag in names:
                fill(value, names[tag])
            case dict(fields), str(name):
                for key, default in classes[name]["defaults"].items():
                    fields.setdefault(key, deepcopy(default))
                found[name].append(fields)
                for key, inner in classes[name].get("holds", {}).items():
                    fill(fields.get(key), inner)

    fill(state, "State")
    return found


def _write_block(value: object, info: SerializationInfo[dict[str, str]]) -> Document:
    _, digest, text = _dumped(value)
    info.context[digest] = text
    return {BLOCK: digest}


def _read_block(shape: type, raw: object, info: ValidationInfo[dict[str, str]]) -> object:
    if isinstance(raw, dict) and BLOCK in raw:
        return _parsed(shape, info.context[raw[BLOCK]])[0]
    return _adapter(shape).validate_python(raw, strict=False)


def _as_block(shape: type, _: object) -> CoreSchema:
    return core_schema.with_info_plain_validator_function(
        partial(_read_block, shape),
        serialization=core_schema.plain_serializer_function_ser_schema(_write_block, info_arg=True),
    )


# Marks a field of a state whose immutable value is a block. A block cannot hold another.
StoredOnce: TypeAlias = Annotated[T, GetPydanticSchema(_as_block)]


def _by_text_size() -> LRUCache[Any, Any]:
    return LRUCache(_CACHED_BYTES, getsizeof=lambda entry: sys.getsizeof(entry[-1]))


# Saves dumping every block on each action. An entry holds its value, so that id stays its own.
@cached(_by_text_size(), key=id, lock=Lock())
def _dumped(value: object) -> tuple[object, str, str]:
    text = _adapter(type(value)).dump_json(value).decode()
    return value, _digest(text), text


# Saves parsing every block, and working out its cached properties, for each step that is read.
@cached(_by_text_size(), key=lambda shape, text: (shape, _digest(text)), lock=Lock())
def _parsed(shape: type, text: str) -> tuple[object, str, str]:
    return _dumped(_adapter(shape).validate_python(json.loads(text), strict=False))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


# Building one takes far longer than using it.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
