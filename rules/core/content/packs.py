"""Home-made content, laid over a game's own for the length of a call.

A game looks its content up in many places, so the pack in use is ambient and not an argument.
Whatever a game remembers about content must therefore be remembered with `per_pack`.
"""

import json
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

from pydantic import JsonValue

from rules.core.character.stored import JsonObject

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Pack:
    """`text` is a JSON object from the name of a table, such as `monster`, to its entries."""

    text: str = "{}"

    @cached_property
    def tables(self) -> dict[str, list[JsonObject]]:
        found: dict[str, list[JsonObject]] = json.loads(self.text)
        return found

    @cached_property
    def names(self) -> dict[str, str]:
        """Of each entry that a hero can choose, and each part of one, by id.

        A part's id may be written after its entry's.
        """
        found: dict[str, str] = {}
        tables = (it for table, it in self.tables.items() if table not in ("monster", "encounter"))
        for entry in (each for entries in tables for each in entries):
            for key, name in _named(entry):
                found |= {key: name, f"{entry['id']}-{key}": name}
        return found


def _named(value: JsonValue) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and "id" in value and "name" in value:
        yield str(value["id"]), str(value["name"])
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _named(each)


NO_PACK = Pack()

_in_use = ContextVar("pack", default=NO_PACK)


def in_use() -> Pack:
    return _in_use.get()


@contextmanager
def using(pack: Pack) -> Iterator[None]:
    token = _in_use.set(pack)
    try:
        yield
    finally:
        _in_use.reset(token)


def per_pack(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, with the pack in use as part of the key."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        call: Callable[..., T] = function

        @lru_cache(maxsize)
        def remembered(_: str, /, *args: Hashable, **named: Hashable) -> T:
            return call(*args, **named)

        @wraps(function)
        def lookup(*args: Hashable, **named: Hashable) -> T:
            return remembered(_in_use.get().text, *args, **named)

        return cast("Callable[P, T]", lookup)

    return decorate
