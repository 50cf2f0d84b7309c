"""An adventure as it stands in a campaign, and storing a new version of it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest
from django.urls import reverse

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.web.writes import Refused
from fftable.workshop.shelf import Change, Shelf
from rules.adventures import faults
from rules.adventures.schema.adventure import KIND, Adventure
from rules.adventures.shelf import adventures
from rules.core.character.stored import JsonObject
from rules.homemade import reading
from rules.homemade.pieces import Piece


@dataclass(frozen=True)
class Manuscript:
    """`data` is as `read_entry` gives it. One that is not `on` cannot be started."""

    campaign: Campaign
    data: JsonObject
    on: bool = True
    is_ready_made: bool = False

    @cached_property
    def adventure(self) -> Adventure:
        marks = {"origin": "house", "home_made": not self.is_ready_made}
        return Adventure.model_validate_json(json.dumps(self.data | marks))

    @cached_property
    def faults(self) -> list[faults.Fault]:
        return faults.faults(self.campaign.game, self.adventure)

    def url(self, name: str = "adventure", *more: str) -> str:
        return reverse(name, args=[self.campaign.code, self.data["id"], *more])

    def stored(self, shelf: Shelf) -> Change:
        """One with a fault is kept as a draft, which is switched off."""
        return shelf.putting([Piece(KIND, self.data, on=not self.faults)], tried=True)


def find(shelf: Shelf, key: str) -> Manuscript | None:
    if row := shelf.rows.get((KIND.table, key)):
        return Manuscript(shelf.campaign, row.piece.data, row.on)
    if ready := adventures(shelf.campaign.game).get(key):
        return Manuscript(shelf.campaign, reading.written(ready), is_ready_made=True)
    return None


def for_gm_or_404(request: HttpRequest, code: str, key: str) -> Manuscript:
    if found := find(Shelf(table_access_or_404(request, code, gm=True).campaign), key):
        return found
    raise Http404


def own_or_refuse(shelf: Shelf, key: str) -> Manuscript:
    if not (found := find(shelf, key)):
        raise Refused("That adventure is no longer in the workshop.")
    if found.is_ready_made:
        raise Refused("A ready adventure cannot be changed. Make a copy of it first.")
    return found


def read(
    campaign: Campaign, raw: JsonObject, blame: Callable[[reading.Fault], None] | None = None
) -> Manuscript:
    """Refuses what cannot be read, once `blame` has been given each reason."""
    found = reading.read_entry(KIND, raw)
    if isinstance(found, dict):
        return Manuscript(campaign, found)
    if not blame:
        raise Refused(f"Not saved. {found[0].field.capitalize()}: {found[0].message}.")
    for each in found:
        blame(each)
    raise Mistakes


class Mistakes(Refused):
    def __init__(self) -> None:
        super().__init__("Not saved yet. Put right what is marked in red, and save again.")
