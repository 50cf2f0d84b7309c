"""Home-made content, which a game lays over its own when it is loaded."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from rules.core.character.stored import JsonObject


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
        secret = ("monster", "encounter", "adventure")
        tables = (it for table, it in self.tables.items() if table not in secret)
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
