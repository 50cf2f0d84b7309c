"""Exporting and importing a whole pack. An import says what it will do before it does it."""

import base64

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from fftable.campaigns.access import sitting_or_404
from fftable.web.downloads import download
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused, Stale, attempt
from fftable.workshop.shelf import ADD, CHANGE, LEAVE, SWITCH_ON, Effect, Shelf, digest
from rules.errors import Unreadable
from rules.homemade import files
from rules.homemade.outline import outline, plain_name
from rules.homemade.pieces import Piece

_HEADINGS = {ADD: "To add", CHANGE: "To change", SWITCH_ON: "To switch on", LEAVE: "Here already"}


def export(request: HttpRequest, code: str) -> HttpResponse:
    campaign = sitting_or_404(request, code, gm=True).campaign
    text = files.write_pack(campaign.system, Shelf(campaign).in_use)
    return download(f"{campaign}.toml", text, "application/toml; charset=utf-8")


def import_pack(request: HttpRequest, code: str) -> HttpResponse:
    campaign = sitting_or_404(request, code, gm=True).campaign
    if request.method != "POST":
        return go_to(request, reverse("workshop", args=[code]))
    shelf, notice = Shelf(campaign), None
    try:
        data = _sent_file(request)
        incoming = files.read_pack(data, campaign.system, shelf.ids)
        if "seen" in request.POST:
            notice = _confirm(request, code, incoming)
            if not notice.refused:
                return go_to(request, reverse("workshop", args=[code]), notice)
            shelf = Shelf(campaign)
        shelf.pack_with(incoming)
    except (Unreadable, Refused) as error:
        refused = {"campaign": campaign, "fault": error, "most": files.MAX_BYTES // 1000}
        return render(request, "workshop/import.html", refused, status=Refused.status)
    context = {"campaign": campaign, "notice": notice, **_plan(shelf.effects(incoming), data)}
    return render(request, "workshop/import.html", context, status=notice.status if notice else 200)


def _sent_file(request: HttpRequest) -> bytes:
    """An upload, or the same bytes coming back with the GM's yes."""
    if upload := request.FILES.get("file"):
        data: bytes = upload.read(files.MAX_BYTES + 1)
        return data
    if not request.POST.get("pack"):
        raise Refused("Choose a pack file to import.")
    try:
        return base64.urlsafe_b64decode(request.POST["pack"])
    except ValueError:
        raise Refused("That form is incomplete. Choose the file again.") from None


def _seen(effects: list[Effect]) -> str:
    return digest([(each.piece.key, each.fate, each.fields) for each in effects])


@transaction.atomic
def _confirm(request: HttpRequest, code: str, incoming: list[Piece]) -> Notice:
    shelf = Shelf(sitting_or_404(request, code, gm=True, lock=True).campaign)

    def write() -> Notice:
        effects = shelf.effects(incoming)
        if request.POST["seen"] != _seen(effects):
            raise Stale("The workshop has changed meanwhile. This is what importing would do now.")
        news = shelf.put([each.piece for each in effects if each.fate != LEAVE])
        return Notice(f"The pack is imported. {news}")

    return attempt(request, write)


def _labels(effect: Effect) -> list[str]:
    slots = outline(effect.piece.kind).slots
    return [slots[name].word.label or plain_name(name) for name in effect.fields]


def _plan(effects: list[Effect], data: bytes) -> dict[str, object]:
    return {
        "groups": [
            (heading, found)
            for fate, heading in _HEADINGS.items()
            if (found := [(each.piece, _labels(each)) for each in effects if each.fate == fate])
        ],
        "does_something": any(each.fate != LEAVE for each in effects),
        "seen": _seen(effects),
        "pack": base64.urlsafe_b64encode(data).decode(),
    }
