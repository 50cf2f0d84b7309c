"""Changing a campaign's home-made content.

Checking the whole of it is slow, so a `Change` is worked out first, with no lock, and then stored.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import Http404

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.web.writes import Refused
from fftable.workshop.editions import publish
from fftable.workshop.models import Creation
from rules import systems
from rules.core.content.packs import Pack
from rules.core.log import LogLine
from rules.files import packs
from rules.homemade import pieces
from rules.homemade.pieces import MAX_PIECES, Needed, Piece


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Change:
    """`pack` is what is switched on afterwards. `spoilt` tells of the heroes who no longer fit."""

    pack: Pack
    spoilt: tuple[LogLine, ...]
    stored: tuple[Creation, ...] = ()
    deleted: Creation | None = None
    secret: bool = False

    def store(self, campaign: Campaign) -> str:
        """Call this with the campaign locked. Returns what follows from it, for the GM."""
        Creation.objects.bulk_create(
            self.stored,
            update_conflicts=True,
            unique_fields=["campaign", "table", "key"],
            update_fields=["data", "on"],
        )
        if self.deleted:
            self.deleted.delete()
        publish(campaign, self.pack)
        log.write(campaign, self.spoilt)
        log.wake(campaign, () if self.secret else None)
        return " ".join(each.text for each in self.spoilt)


class Shelf:
    """A campaign's entries as they stood when it was made."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rows = {(each.table, each.key): each for each in campaign.creations.all()}

    @cached_property
    def everything(self) -> list[Piece]:
        return [each.piece for each in self.rows.values()]

    @cached_property
    def deleted(self) -> list[Piece]:
        """Those in the bin whose ids no entry has."""
        found = self.campaign.deleted_creations.order_by("pk").values_list("values", flat=True)
        rows = (Creation(campaign=self.campaign, **each) for each in found)
        return pieces.laid_over(
            (), (it.piece for it in rows if (it.table, it.key) not in self.rows)
        )

    @property
    def in_use(self) -> list[Piece]:
        return [each for each in self.everything if each.on]

    @property
    def ids(self) -> set[str]:
        return {key for _, key in self.rows}

    def is_current(self) -> bool:
        stored = self.campaign.creations.values_list("pk", "data", "on")
        return list(stored) == [(each.pk, each.data, each.on) for each in self.rows.values()]

    def row_or_404(self, table: str, key: str) -> Creation:
        if (table, key) not in self.rows:
            raise Http404
        return self.rows[table, key]

    def row_or_refuse(self, table: str, key: str) -> Creation:
        if (table, key) not in self.rows:
            raise Refused("That entry is no longer in the workshop.")
        return self.rows[table, key]

    def putting(self, newer: Sequence[Piece], *, tried: bool = False) -> Change:
        """Stores the entries, each on or off as it says. `tried` if the game has had them."""
        system, everything = self.campaign.system, pieces.laid_over(self.everything, newer)
        if len(everything) > MAX_PIECES:
            raise Refused(f"A campaign keeps {MAX_PIECES} home-made entries. Delete some first.")
        if len(packs.write_pack(system, everything).encode()) > packs.MAX_BYTES:
            most = packs.MAX_BYTES // 1000
            raise Refused(f"A campaign keeps {most} kB of home-made entries. Delete some first.")
        on = [each for each in newer if each.on]
        pack = pieces.checked(system, [it for it in everything if it.on], () if tried else on)
        return replace(self._change(pack, on), stored=tuple(map(self._row, newer)))

    def withdrawing(self, row: Creation, *, for_good: bool) -> Change:
        piece = row.piece
        rest = [each for each in self.in_use if each.key != piece.key]
        try:
            pack = pieces.checked(self.campaign.system, rest, ())
        except Needed as error:
            by = f"the {error.by.kind.noun} “{error.by.name}”"
            raise Refused(f"{row} is needed by {by}. Change that or switch it off first.") from None
        change = self._change(pack, [piece] if piece.on else [])
        if for_good:
            return replace(change, deleted=row)
        return replace(change, stored=(self._row(replace(piece, on=False)),))

    def _row(self, piece: Piece) -> Creation:
        return Creation.of(self.campaign, piece)

    def _change(self, pack: Pack, changed: Sequence[Piece]) -> Change:
        secret = all(each.kind.secret for each in changed)
        return Change(pack, tuple(self._spoilt(pack)), secret=secret)

    def _spoilt(self, pack: Pack) -> Iterator[LogLine]:
        game = systems.game(self.campaign.system, pack)
        for party_member in self.campaign.party_members.filter(
            hero__in_battle=False
        ).select_related("hero"):
            hero = party_member.hero
            if not hero.sheet.problems and game.sheet(hero.character).problems:
                yield LogLine(f"{hero} now has a problem to fix.", public=True)
