"""The form for one entry. Only Save stores anything; every other button just draws it again."""

from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from fftable.campaigns import illustrating
from fftable.campaigns.access import table_access_or_404
from fftable.pictures import uploads
from fftable.pictures.uses import MONSTER
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Refused, Stale
from fftable.workshop import changing
from fftable.workshop.bench import Draft, drafted, first_draft
from fftable.workshop.forms import CopyQuery, EntryButtons
from fftable.workshop.models import Creation
from fftable.workshop.shelf import Shelf, digest
from rules.core.content.kinds import Kind
from rules.errors import Unreadable
from rules.homemade.forms import Drawing, nested
from rules.homemade.ids import new_id
from rules.homemade.pieces import DRAFT, under_id


@uploads.takes_pictures
def entry(request: HttpRequest, code: str, table: str, entry: str = "") -> HttpResponse:
    shelf = Shelf(table_access_or_404(request, code, gm=True).campaign)
    buttons = EntryButtons(request.POST).valid()
    kind = _kind_or_404(shelf, table)
    row = shelf.row_or_404(table, entry) if entry else None
    if request.method != "POST" and is_htmx(request):
        # A page refreshes itself on coming back online, but only the browser has the draft.
        return HttpResponse(status=204)
    uploaded, notice = _uploaded(request, code)
    draft = _draft(request, shelf, kind, row, uploaded)
    if buttons["save"] and not notice:
        notice = changing.change(request, code, partial(_saving, buttons["seen"], entry, draft))
    if notice and not notice.refused:
        return go_to(request, reverse("workshop", args=[code]), notice)
    warned = notice and notice.status == Stale.status
    context = {
        "frame": "live/partial.html" if is_htmx(request) else "live/page.html",
        "page_url": request.path,
        "notice": notice,
        "campaign": shelf.campaign,
        "kind": kind,
        "row": row,
        "draft": draft,
        "takes_picture": any(each.style == "picture" for each in draft.form.children),
        "seen": (not warned and buttons["seen"]) or digest(row and row.data),
    }
    return render(request, "workshop/entry.html", context, status=notice.status if notice else 200)


def _kind_or_404(shelf: Shelf, table: str) -> Kind:
    for kind in shelf.campaign.game.KINDS:
        if kind.table == table and kind.has_form:
            return kind
    raise Http404


def _uploaded(request: HttpRequest, code: str) -> tuple[dict[str, str], Notice | None]:
    """The field that a picture sent with the form fills in, or else why it does not."""
    if not uploads.has_one(request):
        return {}, None
    try:
        return {"picture": illustrating.draft(request, code, MONSTER)}, None
    except (Refused, Unreadable) as error:
        return {}, Notice(f"Not saved yet. {error}", Refused.status)


def _draft(
    request: HttpRequest, shelf: Shelf, kind: Kind, row: Creation | None, uploaded: dict[str, str]
) -> Draft:
    sent, copy = request.POST, CopyQuery(request.GET).valid()["copy"]
    if request.method == "POST":
        given = nested({name: str(sent[name]) for name in sent} | uploaded)
    elif found := row.piece.data if row else first_draft(shelf, kind, copy):
        given = found
    else:
        raise Http404
    content, key = shelf.campaign.game.content(), row.key if row else DRAFT
    buttons = EntryButtons(sent).valid()
    drawing = Drawing(kind, content, key, buttons["add"], buttons["remove"])
    return drafted(shelf, kind, drawing.form(given))


def _saving(seen: str, key: str, draft: Draft, shelf: Shelf) -> changing.Write:
    """One that is switched off stays so."""
    if not (piece := draft.piece):
        first = draft.faults[0]
        raise Refused(f"Not saved. {first.label}{': ' if first.label else ''}{first.fault}")
    if not key:
        change = shelf.putting([under_id(piece, new_id(piece.kind, piece.name))])
        return changing.saying(f"{piece.name} is saved.", change)
    row = shelf.row_or_refuse(*piece.key)
    if seen != digest(row.data):
        raise Stale(f"{row} has been changed since you opened it. Save again to replace that.")
    news = f"{piece.name} is saved.{'' if row.on else ' It is still switched off.'}"
    return changing.saying(news, shelf.putting([replace(piece, on=row.on)]))
