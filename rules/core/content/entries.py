"""Content entries, and loading them strictly from TOML."""

import json
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar, cast

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from rules.art import Figure
from rules.art.gallery import USUAL_BACKDROP
from rules.core.character.builder import Option
from rules.core.character.sheet import Card
from rules.core.character.stored import JsonObject
from rules.core.combat.battle import Foes
from rules.core.combat.deployment import Deployment
from rules.core.combat.tension import Difficulty
from rules.core.content.drawings import one_of_our
from rules.core.content.packs import NO_PACK, Pack
from rules.core.faults import first_fault
from rules.errors import Unreadable

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
Text = Annotated[str, StringConstraints(min_length=1)]


class Strict(BaseModel):
    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, validate_by_name=True, defer_build=True
    )


class Named(Strict):
    id: Id


class Entry(Named):
    """`origin` is `source` only if the entry's rules are the author's.

    One that the author merely names is `house` with `named_in_source`.
    """

    name: Text
    origin: Literal["source", "house"]
    named_in_source: bool = False
    home_made: bool = False
    text: Text

    @property
    def mark(self) -> str:
        if self.home_made:
            return "home-made"
        return "house, named in source" if self.named_in_source else self.origin

    @property
    def shown(self) -> Figure | None:
        return None


class Ruling(Entry):
    topic: Text


class Encounter(Entry):
    """A ready line-up for a party of four at `level`."""

    level: int
    difficulty: Difficulty = "standard"
    foes: tuple[Foes, ...]
    backdrop: Annotated[str, one_of_our("backdrops")] = USUAL_BACKDROP

    @property
    def deployment(self) -> Deployment | None:
        """Its map, if it has one. The monsters' squares are in `foes`."""
        return None


@dataclass(frozen=True, slots=True)
class Listing:
    """An entry for the reference pages and the command line. `facts` go into its JSON."""

    entry: Entry
    card: Card
    group: str = ""
    facts: JsonObject = field(default_factory=dict)


def card_of(entry: Entry, *tags: str, lines: tuple[str, ...] = (), tone: str = "") -> Card:
    said = (entry.name, tuple(filter(None, tags)), entry.text, lines)
    return Card(*said, origin=entry.mark, tone=tone, figure=entry.shown)


def option_of(key: str, code: str, card: Card) -> Option:
    said = (card.tags, card.text, card.lines)
    return Option(key, card.name, code, *said, origin=card.origin, figure=card.figure)


E = TypeVar("E", bound=Named)


def load(model: type[E], table: str, paths: Iterable[Path], pack: Pack = NO_PACK) -> dict[str, E]:
    """Read each `[[table]]` of the files, and then those of the pack.

    An error names the file, the entry and the field. A pack's entry hides a built-in one of the
    same id, so that content added in a later release cannot spoil a campaign.
    """
    own = cast("dict[str, E]", _built_in(model, table, tuple(paths)))
    added = pack.tables.get(table, ())
    return own | _entries(model, ((table, added),))


# Saves reading a game's files again for each pack: five sixths of the time to load one.
@lru_cache(maxsize=128)
def _built_in(model: type[Named], table: str, paths: tuple[Path, ...]) -> dict[str, Named]:
    return _entries(model, ((f"{it.name}, {table}", _tables(it, table)) for it in paths))


def _entries(model: type[E], sources: Iterable[tuple[str, Iterable[JsonObject]]]) -> dict[str, E]:
    entries: dict[str, E] = {}
    for source, raws in sources:
        for number, raw in enumerate(raws, 1):
            place = f"{source} {raw.get('id', number)}"
            try:
                # Through JSON, where strict mode still reads arrays as tuples and text as enums.
                entry = model.model_validate_json(json.dumps(raw, default=str))
            except ValidationError as error:
                raise Unreadable(f"{place}, {first_fault(error, raw)}") from None
            if entries.setdefault(entry.id, entry) is not entry:
                raise Unreadable(f"{place}, id: another entry has the same id.")
    return entries


# The place of an entry, its field, the ids that the field gives, and the ids that exist.
Reference = tuple[str, str, Iterable[str | None], Collection[str]]


class Missing(Unreadable):
    """A reference that leads nowhere."""

    def __init__(self, place: str, field: str, id: str) -> None:
        super().__init__(f"{place}, {field}: there is no “{id}”.")
        self.place, self.field, self.id = place, field, id


def check_references(references: Iterable[Reference]) -> None:
    for place, name, ids, known in references:
        if missing := next((each for each in ids if each and each not in known), None):
            raise Missing(place, name, missing)


def foe_references(
    encounters: Mapping[str, Encounter], monsters: Collection[str]
) -> Iterator[Reference]:
    for key, encounter in encounters.items():
        foes = [each.monster for each in encounter.foes]
        yield f"encounters.toml, encounter {key}", "foes", foes, monsters


def _tables(path: Path, table: str) -> list[JsonObject]:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"{path.name} is not valid TOML: {error}.") from None
    tables = document.get(table)
    if set(document) != {table} or not isinstance(tables, list):
        raise Unreadable(f"{path.name} must hold [[{table}]] entries and nothing else.")
    return tables
