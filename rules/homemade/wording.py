"""A game's `wording.toml`: what its forms call each field, and how far home-made values may go.

A table is named after a model, and speaks for that model's fields and its subclasses'. Fields
are shown in the order of the file. `[values.NAME]` labels the values of a menu.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from rules.core.content.drawings import menus

SHARED = Path(__file__).with_name("wording.toml")


class Word(BaseModel):
    """For a list or a table of numbers, the menu and the limits are those of its items."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    label: str = ""
    hint: str = ""
    # One item of a list, with its article, as in “Add an effect”.
    noun: str = ""
    # Folded away under “More”: always, or in the forms of these kinds of entry.
    rare: bool | tuple[str, ...] = False
    long: bool = False
    dice: bool = False
    # Where its values come from: a `[values]` table, `@kind` or `prefix@kind` for the game's
    # entries, or `.field` for what another list of the same entry holds.
    menu: tuple[str, ...] = ()
    # Its menu is shown as figures, which differ in this.
    drawn: Literal["", "drawing", "tint"] = ""
    # It holds the key of an uploaded picture.
    uploaded: bool = False
    # What leaving it empty is called.
    blank: str = "None"
    # The labels of a row of fixed length.
    parts: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    # The least and the most items of a list. A long text `holds` so many characters.
    needs: int = 0
    holds: int | None = None
    # It is asked only while each of these fields has one of these values, or with none, any.
    only: dict[str, tuple[str, ...]] = {}
    # Though the schema lets it be absent, it is always there when it is asked.
    must: bool = False
    # Its value in a part that has just been added; for a list, the item that is added.
    start: JsonValue = None
    order: int = 1_000_000


@dataclass(frozen=True)
class Wording:
    words: dict[tuple[str, str], Word]
    values: dict[str, dict[str, str]]

    def word(self, model: type, field: str) -> Word:
        keys = ((each.__name__, field) for each in model.__mro__)
        return next((self.words[key] for key in keys if key in self.words), Word())


def plain_name(name: object) -> str:
    return str(name).replace("_", " ").replace("-", " ").capitalize()


def wording_at(path: Path) -> Wording:
    drawn = {menu: {it: plain_name(it) for it in names} for menu, names in menus().items()}
    found = Wording({}, drawn)
    for each in (SHARED, path):
        tables = tomllib.loads(each.read_text(encoding="utf-8"))
        found.values.update(tables.pop("values", {}))
        for model, fields in tables.items():
            for name, given in fields.items():
                spelt = {"label": given} if isinstance(given, str) else given
                found.words[model, name] = Word(**spelt, order=len(found.words))
    return found
