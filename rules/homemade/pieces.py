"""Home-made entries, their ids, and whether a game can use a set of them together."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from pydantic import JsonValue

from rules import systems
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Missing
from rules.core.content.kinds import Kind
from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.errors import Unreadable
from rules.homemade.outline import PROVENANCE, outline
from rules.homemade.trials import try_out

PREFIX = "home"
# The id of an entry that has not been saved yet.
DRAFT = f"{PREFIX}-draft"
MAX_PIECES = 500

# An entry's table and its id.
Key: TypeAlias = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Piece:
    """`data` is as `read_entry` gives it."""

    kind: Kind
    data: JsonObject
    on: bool = True

    @property
    def id(self) -> str:
        return str(self.data["id"])

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def key(self) -> Key:
        return self.kind.table, self.id

    @property
    def place(self) -> str:
        return f"In the {self.kind.noun} “{self.name}” ({self.id})"


class Needed(Unreadable):
    """`by` refers to the id `missing`, which no entry has."""

    def __init__(self, by: Piece, field: str, missing: str) -> None:
        super().__init__(f"{by.place}, {field}: there is no “{missing}”.")
        self.by, self.missing = by, missing


def pack_of(pieces: Iterable[Piece]) -> Pack:
    tables: dict[str, list[JsonObject]] = {}
    for each in sorted(pieces, key=lambda it: it.key):
        marked: JsonObject = {**each.data, "origin": "house", "home_made": True}
        tables.setdefault(each.kind.table, []).append(marked)
    return Pack(json.dumps(tables, separators=(",", ":")))


def pieces_in(system: str, pack: Pack) -> list[Piece]:
    """The reverse of `pack_of`."""
    kinds = {each.table: each for each in systems.game(system).KINDS}
    return [
        Piece(kinds[table], {key: it for key, it in entry.items() if key not in PROVENANCE})
        for table, entries in pack.tables.items()
        for entry in entries
    ]


def laid_over(pieces: Iterable[Piece], newer: Iterable[Piece]) -> list[Piece]:
    return list({each.key: each for each in (*pieces, *newer)}.values())


def game_with(system: str, pieces: Sequence[Piece]) -> Game:
    """Raises Unreadable unless every reference leads somewhere."""
    try:
        game = systems.game(system, pack_of(pieces))
        game.content()
    except Missing as error:
        for each in pieces:
            if " ".join(each.key) in error.place.split(", "):
                raise Needed(each, error.field, error.id) from None
        raise
    return game


def checked(system: str, pieces: Sequence[Piece], changed: Sequence[Piece]) -> Pack:
    """The pack, once the game has been seen to cope with those of it that have `changed`."""
    game = game_with(system, pieces)
    for each in changed:
        if reason := try_out(game, each.kind, each.id):
            raise Unreadable(f"{each.place}, {reason}")
    return pack_of(pieces)


def built_in_ids(system: str) -> set[str]:
    return {it.entry.id for found in systems.game(system).content().values() for it in found}


def unused(stem: str, taken: Collection[str], joint: str = "-") -> str:
    tries = (f"{stem}{joint}{number}" if number > 1 else stem for number in count(1))
    return next(each for each in tries if each not in taken)


def part_id(entry: str, taken: Collection[str]) -> str:
    """An entry's first part shares its id, as the one power of a potion must."""
    return unused(entry, taken, "-part-")


def part_ids(value: JsonValue) -> Iterator[str]:
    """The ids of the powers, moves and the like that an entry holds."""
    inside = list(value.values()) if isinstance(value, dict) else value
    for each in inside if isinstance(inside, list) else ():
        if isinstance(each, dict) and isinstance(own := each.get("id"), str):
            yield own
        yield from part_ids(each)


def under_id(piece: Piece, key: str) -> Piece:
    """The same entry under another id, with ids for its parts that no other entry's have."""
    ids = {piece.id: key}
    for each in part_ids(piece.data):
        ids.setdefault(each, part_id(key, ids.values()))

    def moved(value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return {k: ids[str(it)] if k == "id" else moved(it) for k, it in value.items()}
        return [moved(each) for each in value] if isinstance(value, list) else value

    data = {name: moved(value) for name, value in piece.data.items()} | {"id": key}
    parts = set(part_ids(piece.data))
    for name, slot in outline(piece.kind).slots.items():
        inward = any(source.startswith(".") for source in slot.word.menu)
        if inward and isinstance(named := data.get(name), list):
            data[name] = [ids[str(it)] if it in parts else it for it in named]
    return Piece(piece.kind, data, piece.on)


def starter(kind: Kind) -> Piece:
    words: JsonObject = {"name": f"New {kind.noun}", "text": f"A home-made {kind.noun}."}
    return under_id(Piece(kind, {"id": DRAFT, **words, **kind.starter}), DRAFT)
