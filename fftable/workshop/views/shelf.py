"""The workshop's front page: every home-made entry, to switch on or off or to delete."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict

from fftable.campaigns import subpages
from fftable.campaigns.access import Sitting
from fftable.campaigns.models import Campaign
from fftable.web.writes import Notice, Refused
from fftable.workshop.shelf import Shelf
from rules.homemade.files import MAX_BYTES
from rules.homemade.forms import grouped


def workshop(request: HttpRequest, code: str) -> HttpResponse:
    sitting, notice = subpages.visit(request, code, _write, gm=True)
    context = partial(_context, sitting.campaign)
    return subpages.show(request, sitting, "workshop/shelf.html", context, notice)


def _write(request: HttpRequest, sitting: Sitting) -> Notice:
    return Notice(_change(Shelf(sitting.campaign), request.POST))


def _change(shelf: Shelf, sent: QueryDict) -> str:
    if not (row := shelf.rows.get((sent.get("table", ""), sent.get("entry", "")))):
        raise Refused("That entry is no longer in the workshop.")
    match sent.get("action"):
        case "on":
            return f"{row} is switched on. {shelf.put([row.piece])}"
        case "off":
            return f"{row} is switched off. {shelf.withdraw(row, for_good=False)}"
        case "delete":
            return f"{row} is deleted. {shelf.withdraw(row, for_good=True)}"
    raise Refused("That cannot be done to an entry.")


def _context(campaign: Campaign) -> dict[str, object]:
    rows, content = Shelf(campaign).rows.values(), campaign.game.content()
    shelves = []
    for kind in campaign.game.KINDS:
        cards = {each.entry.id: each.card for each in content[kind.key]}
        own = [(it, cards.get(it.key)) for it in rows if it.table == kind.table]
        if own or kind.has_form:
            shelves.append((kind, own, grouped(content[kind.key])))
    return {
        "shelves": shelves,
        "any_on": any(each.on for each in rows),
        "fighting": campaign.places.filter(hero__in_battle=True).exists(),
        "most": MAX_BYTES // 1000,
    }
