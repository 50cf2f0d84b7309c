"""The ids of home-made entries: making one, following it, and telling whose it is.

An id that ends in a tag, as `home-imp-3fa91c07` does, belongs to one entry wherever it travels.
Any other was written by hand or made from a name alone, so an unrelated entry may have it too.
"""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from pydantic import JsonValue

from rules.core.content.kinds import Kind
from rules.core.words import as_id, name_key
from rules.homemade import outline as shapes
from rules.homemade.pieces import PREFIX, Key, Piece, part_ids, starter

# New ids, by the table and the id that an entry came with.
Moves: TypeAlias = Mapping[Key, str]

_TAGGED = re.compile(rf"{PREFIX}-.+-[0-9a-f]{{8}}")
_COPY = re.compile(r"-copy(-[0-9]+)?$")


def stem(name: str) -> str:
    """As much of a name as an id can hold, which may be nothing."""
    plain = unicodedata.normalize("NFKD", as_id(name)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain[:40]))


def _tagged(kind: Kind, name: str, tag: str) -> str:
    return f"{PREFIX}-{stem(name) or kind.table}-{tag}"


def new_id(kind: Kind, name: str) -> str:
    return _tagged(kind, name, secrets.token_hex(4))


def is_tagged(piece: Piece) -> bool:
    return bool(_TAGGED.fullmatch(piece.id))


def spare_id(piece: Piece) -> str:
    """For an entry whose own id will not do. A later copy of it gets the same one."""
    known_by = " ".join((*piece.key, name_key(piece.name)))
    return _tagged(piece.kind, piece.name, hashlib.sha256(known_by.encode()).hexdigest()[:8])


def alike(one: Piece, other: Piece) -> bool:
    """Whether two entries with one untagged id seem to be copies of the same."""
    blank = starter(one.kind)
    named = [it.name for it in (one, other) if it.name != blank.name and "(copy)" not in it.name]
    if len(named) == 2 and name_key(one.name) == name_key(other.name):
        return True
    if any(each.isascii() and one.id == f"{PREFIX}-{stem(each)}" for each in named):
        return True
    if one.data == other.data:
        return True
    described = one.data["text"] == other.data["text"] != blank.data["text"]
    return described and not _COPY.search(one.id)


def rivals(incoming: Iterable[Piece], own: Iterable[Piece]) -> list[tuple[Piece, Piece]]:
    """Each that differs from one of `own` with its id, where only a person can be sure why."""
    here = {each.key: each for each in own}
    return [
        (each, here[each.key])
        for each in incoming
        if each.key in here
        and not is_tagged(each)
        and here[each.key].data != each.data
        and (each.kind.table, spare_id(each)) not in here
    ]


def moves_for(
    incoming: Sequence[Piece], own: Sequence[Piece], same: Collection[Key] | None = None
) -> dict[Key, str]:
    """What makes each entry land on its earlier copy among `own`, and on no other entry.

    `same` are the `rivals` that a person says are copies. Without it, they are judged by looks.
    """
    here, coming = {each.key: each for each in own}, {each.key for each in incoming}
    at_home = {(it.kind.table, spare_id(it)): it.id for it in own if it.key not in coming}
    # An entry's parts are known by its id, whatever its kind.
    of_other_kinds = {it.id for it in own if it.key not in coming and it.id.startswith(PREFIX)}
    moves: dict[Key, str] = {}
    for each in incoming:
        spare, held = (each.kind.table, spare_id(each)), here.get(each.key)
        if is_tagged(each):
            moves |= {each.key: at_home[each.key]} if not held and each.key in at_home else {}
        elif held and held.data == each.data:
            continue
        elif spare not in coming and (
            spare in here
            or (held and not (alike(each, held) if same is None else each.key in same))
            or (not held and each.id in of_other_kinds)
        ):
            moves[each.key] = spare[1]
    return moves


def part_moves(piece: Piece, new: str) -> dict[str, str]:
    """The id of an entry, and those of its parts that were made from it, under a `new` one."""
    parts = part_ids(piece.data) if piece.kind.has_form else ()
    made = (each for each in parts if each.startswith(f"{piece.id}-part-"))
    return {each: new + each.removeprefix(piece.id) for each in (piece.id, *made)}


def moved(pieces: Sequence[Piece], moves: Moves) -> list[Piece]:
    """The entries under their new ids, each still referring to the same others."""
    tables = {each.kind.key: each.kind.table for each in pieces}

    def follow(kind: str, key: str) -> str:
        return moves.get((tables.get(kind, ""), key), key)

    def one(piece: Piece) -> Piece:
        own = part_moves(piece, moves.get(piece.key, piece.id))
        return _Walk(piece, own, follow).result()

    return [one(each) for each in pieces]


def references(piece: Piece) -> set[tuple[str, str]]:
    """The key of the kind, and the id of each entry that this one names."""
    found = set()

    def note(kind: str, key: str) -> str:
        found.add((kind, key))
        return key

    _Walk(piece, {}, note).result()
    return found


class _Walk:
    """Rewrites an entry's own ids by `own`, and passes each id of another entry to `follow`."""

    def __init__(
        self, piece: Piece, own: Mapping[str, str], follow: Callable[[str, str], str]
    ) -> None:
        self.piece, self.own, self.follow = piece, own, follow
        self.parts = set(part_ids(piece.data))

    def result(self) -> Piece:
        slots, data = shapes.outline(self.piece.kind).slots, self.piece.data
        fields = {name: self._value(slots[name].shape, it) for name, it in data.items()}
        key = self.own.get(self.piece.id, self.piece.id)
        return replace(self.piece, data=fields | {"id": key})

    def _value(self, shape: shapes.Shape, value: JsonValue) -> JsonValue:
        match shape, value:
            case shapes.Variants(tag, _, records), dict():
                return self._value(records[str(value[tag])], value)
            case shapes.Record(_, slots), dict():
                return {key: self._value(slots[key].shape, it) for key, it in value.items()}
            case shapes.Table(keys, values), dict():
                return {
                    str(self._value(keys, key)): self._value(values, it)
                    for key, it in value.items()
                }
            case shapes.Many(item), list():
                return [self._value(item, each) for each in value]
            case shapes.Row(items), list():
                return [self._value(it, each) for it, each in zip(items, value, strict=True)]
            case shapes.Menu(options, sources), str() if value not in options:
                return self._picked(sources, value)
            case shapes.Text(_, "id"), str() if self.piece.kind.has_form:
                return self.own.get(value, value)
        return value

    def _picked(self, sources: Sequence[str], value: str) -> str:
        """See `Word.menu`."""
        if value in self.parts and any(each.startswith(".") for each in sources):
            return self.own.get(value, value)
        for source in sources:
            prefix, _, kind = source.removeprefix(".").rpartition("@")
            key = value.removeprefix(prefix)
            if value.startswith(prefix) and (new := self.follow(kind, key)) != key:
                return prefix + new
        return value
