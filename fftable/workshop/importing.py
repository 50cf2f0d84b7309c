"""What importing a pack would do to a campaign's entries."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from fftable.workshop.shelf import Shelf
from rules.homemade import ids
from rules.homemade.pieces import Key, Piece

ADD, CHANGE, SWITCH_ON, LEAVE = "add", "change", "switch on", "leave"


class Effect(NamedTuple):
    """`piece` is as it would be stored. `fields` are those that differ."""

    piece: Piece
    fate: str
    fields: tuple[str, ...] = ()


def effects(
    shelf: Shelf, incoming: Sequence[Piece], same: Collection[Key] | None = None
) -> list[Effect]:
    """See `ids.moves_for`. An import never switches off what a table is using."""
    own = {each.key: each for each in shelf.everything}
    if same is not None:
        same = {
            *same,
            *(it.key for it, old in ids.rivals(incoming, shelf.deleted) if ids.alike(it, old)),
        }
    moves = ids.moves_for(incoming, [*shelf.deleted, *shelf.everything], same)
    placed = ids.moved(incoming, moves)
    return [_effect(each, own.get(each.key)) for each in placed]


def _effect(piece: Piece, held: Piece | None) -> Effect:
    if not held:
        return Effect(piece, ADD)
    old, new, piece = held.data, piece.data, replace(piece, on=piece.on or held.on)
    if fields := tuple(name for name in old | new if old.get(name) != new.get(name)):
        return Effect(piece, CHANGE, fields)
    return Effect(piece, LEAVE if held.on == piece.on else SWITCH_ON)


def to_store(found: Sequence[Effect]) -> list[Piece]:
    return [each.piece for each in found if each.fate != LEAVE]
