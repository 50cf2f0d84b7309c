"""Changing a campaign's home-made content. The whole of it is checked before anything is stored."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.http import Http404

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.web.writes import Refused
from fftable.workshop.editions import publish
from fftable.workshop.models import Creation
from rules.homemade import files, pieces
from rules.homemade.pieces import MAX_PIECES, Needed, Piece
from rules.shapes.packs import Pack


class Effect(NamedTuple):
    """What importing would do with one entry. `fields` are those that differ."""

    piece: Piece
    fate: str
    fields: tuple[str, ...] = ()


ADD, CHANGE, SWITCH_ON, LEAVE = "add", "change", "switch on", "leave"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


class Shelf:
    """A campaign's entries as they stood when it was made. To change them, hold the lock."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rows = {(each.table, each.key): each for each in campaign.creations.all()}

    @cached_property
    def in_use(self) -> list[Piece]:
        return [each.piece for each in self.rows.values() if each.on]

    @property
    def ids(self) -> set[str]:
        return {key for _, key in self.rows}

    def row_or_404(self, table: str, key: str) -> Creation:
        if (table, key) not in self.rows:
            raise Http404
        return self.rows[table, key]

    def pack_with(self, newer: Sequence[Piece]) -> Pack:
        everything = pieces.laid_over((each.piece for each in self.rows.values()), newer)
        if len(everything) > MAX_PIECES:
            raise Refused(f"A campaign keeps {MAX_PIECES} home-made entries. Delete some first.")
        if len(files.write_pack(self.campaign.system, everything).encode()) > files.MAX_BYTES:
            most = files.MAX_BYTES // 1000
            raise Refused(f"A campaign keeps {most} kB of home-made entries. Delete some first.")
        return pieces.checked(self.campaign.system, pieces.laid_over(self.in_use, newer), newer)

    def effects(self, incoming: Sequence[Piece]) -> list[Effect]:
        return [self._effect(each) for each in incoming]

    def _effect(self, piece: Piece) -> Effect:
        if not (row := self.rows.get(piece.key)):
            return Effect(piece, ADD)
        old, new = row.piece.data, piece.data
        if fields := tuple(name for name in old | new if old.get(name) != new.get(name)):
            return Effect(piece, CHANGE, fields)
        return Effect(piece, LEAVE if row.on else SWITCH_ON)

    def put(self, newer: Sequence[Piece]) -> str:
        """Stores the entries and switches them on. Like the other changes, returns what follows."""
        pack = self.pack_with(newer)
        for each in newer:
            self._store(each, on=True)
        return self._publish(pack, newer)

    def revise(self, piece: Piece) -> str:
        """One that is switched off stays so."""
        if self.rows[piece.key].on:
            return self.put([piece])
        self.pack_with([piece])
        self._store(piece, on=False)
        return "It is still switched off."

    def withdraw(self, row: Creation, *, for_good: bool) -> str:
        piece, was_on = row.piece, row.on
        rest = [each for each in self.in_use if each.key != piece.key]
        try:
            pack = pieces.checked(self.campaign.system, rest, ())
        except Needed as error:
            by = f"the {error.by.kind.noun} “{error.by.name}”"
            raise Refused(f"{row} is needed by {by}. Change that or switch it off first.") from None
        if for_good:
            row.delete()
        else:
            self._store(piece, on=False)
        return self._publish(pack, [piece]) if was_on else ""

    def _store(self, piece: Piece, *, on: bool) -> None:
        new = Creation(campaign=self.campaign, table=piece.kind.table, key=piece.id)
        row = self.rows.setdefault(piece.key, new)
        row.data, row.on = json.dumps(piece.data), on
        row.save()

    def _publish(self, pack: Pack, changed: Sequence[Piece]) -> str:
        spoilt = publish(self.campaign, pack)
        log.write(self.campaign, spoilt)
        log.wake(self.campaign, () if all(each.kind.secret for each in changed) else None)
        return " ".join(each.text for each in spoilt)
