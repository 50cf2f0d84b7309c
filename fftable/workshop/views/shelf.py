"""The workshop's front page: every home-made entry, and those that heroes have brought."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns import subpages
from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.web.writes import Notice, Refused, Stale
from fftable.workshop import changing, offers
from fftable.workshop.forms import ShelfForm
from fftable.workshop.shelf import Shelf, digest
from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.adventures.shelf import adventures
from rules.files.packs import MAX_BYTES
from rules.homemade.forms import grouped


def workshop(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return show(request, code)
    plan = partial(_plan, ShelfForm(request.POST).valid())
    return show(request, code, changing.change(request, code, plan))


def show(request: HttpRequest, code: str, notice: Notice | None = None) -> HttpResponse:
    access, url = table_access_or_404(request, code, gm=True), reverse("workshop", args=[code])
    context = partial(_context, access.campaign)
    return subpages.show(request, access, "workshop/shelf.html", context, notice, url)


def _plan(sent: dict[str, str], shelf: Shelf) -> changing.Write:
    if sent["action"] == "accept":
        return _accepting(sent, shelf)
    row = shelf.row_or_refuse(sent["table"], sent["entry"])
    match sent["action"]:
        case "on":
            change = shelf.putting([replace(row.piece, on=True)])
            return changing.saying(f"{row} is switched on.", change)
        case "off":
            change = shelf.withdrawing(row, for_good=False)
            return changing.saying(f"{row} is switched off.", change)
    raise Refused("That cannot be done to an entry.")


def _accepting(sent: dict[str, str], shelf: Shelf) -> changing.Write:
    hero = next((it for it in offers.bringers(shelf.campaign) if it.code == sent["hero"]), None)
    if not hero or sent["seen"] != digest(hero.brought):
        raise Stale("What that hero brings has changed since you saw it, so nothing was done.")
    pieces = [replace(each, on=True) for each in offers.waiting(shelf, hero)]
    news = f"What {hero} brought now counts at this table."
    return changing.saying(news, shelf.putting(pieces))


def _context(campaign: Campaign) -> dict[str, object]:
    shelf, content = Shelf(campaign), campaign.game.content()
    rows, shelves = shelf.rows.values(), []
    for kind in campaign.game.KINDS:
        cards = {each.entry.id: each.card for each in content[kind.key]}
        own = [(it, cards.get(it.key)) for it in rows if it.table == kind.table]
        if kind is not ADVENTURES and (own or kind.has_form):
            shelves.append((kind, own, grouped(content[kind.key])))
    return {
        "shelves": shelves,
        "own_adventures": [(it, it.piece.data) for it in rows if it.table == ADVENTURES.table],
        "ready_adventures": [it for it in adventures(campaign.game).values() if not it.home_made],
        "brought": [
            (hero, digest(hero.brought), found)
            for hero in offers.bringers(campaign)
            if (found := offers.cards(shelf, hero))
        ],
        "has_entries": bool(rows),
        "fighting": campaign.party_members.filter(hero__in_battle=True).exists(),
        "most": MAX_BYTES // 1000,
    }
