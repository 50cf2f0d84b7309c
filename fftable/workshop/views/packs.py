"""Exporting and importing a whole pack. An import says what it will do before it does it."""

import base64
from functools import partial

from django.core.signing import Signer
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from fftable.accounts.models import User
from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.maps import library
from fftable.web.downloads import download
from fftable.web.responses import go_to
from fftable.web.sizes import takes_uploads
from fftable.web.writes import Notice, Refused, Stale
from fftable.workshop import changing, maps, pictures
from fftable.workshop.forms import PackForm
from fftable.workshop.importing import ADD, CHANGE, LEAVE, SWITCH_ON, Effect, effects, to_store
from fftable.workshop.shelf import Shelf, digest
from rules.errors import Unreadable
from rules.files import maps as map_lines
from rules.files import packs
from rules.files import pictures as picture_lines
from rules.homemade import ids
from rules.homemade.outline import outline
from rules.homemade.pieces import Piece
from rules.homemade.wording import plain_name

_HEADINGS = {ADD: "To add", CHANGE: "To change", SWITCH_ON: "To switch on", LEAVE: "Here already"}


def export(request: HttpRequest, code: str) -> FileResponse:
    campaign = table_access_or_404(request, code, gm=True).campaign
    pieces = Shelf(campaign).everything
    drawn = [each.battle_map for each in library.saved(campaign)]
    text = packs.write_pack(campaign.system, pieces) + map_lines.pack_lines(drawn)
    text += picture_lines.written(pictures.written(campaign, pieces, drawn))
    return download(f"{campaign}.toml", text.encode(), "application/toml; charset=utf-8")


def _most_bytes(request: HttpRequest) -> int:
    is_gm = isinstance(request.user, User) and request.user.memberships.filter(is_gm=True).exists()
    return packs.MAX_WITH_PICTURES if is_gm else 0


@takes_uploads(_most_bytes)
def import_pack(request: HttpRequest, code: str) -> HttpResponse:
    campaign = table_access_or_404(request, code, gm=True).campaign
    if request.method != "POST":
        return go_to(request, reverse("workshop", args=[code]))
    shelf, notice = Shelf(campaign), None
    try:
        sent = PackForm(request.POST, request.FILES).valid()
        data, carried, lines = packs.parted(sent["pack"])
        incoming = packs.read_pack(data, campaign.system, shelf.ids)
        drawn = maps.read(campaign, lines)
        pictures.take_in(request, code, incoming, drawn, carried)
        waiting = maps.take_in(request, code, drawn) or maps.waiting(campaign, sent["maps"])
        if sent["seen"]:
            notice = changing.change(
                request,
                code,
                partial(_importing, sent["seen"], sent["same"], sent["maps"] or [], incoming),
            )
            if not notice.refused:
                return go_to(request, reverse("workshop", args=[code]), notice)
            shelf = Shelf(campaign)
        context = {
            "campaign": campaign,
            "notice": notice,
            "maps": waiting,
            **_plan(shelf, incoming, data),
        }
    except (Unreadable, Refused) as error:
        refused = {"campaign": campaign, "fault": error, "most": packs.MAX_BYTES // 1000}
        return render(request, "workshop/import.html", refused, status=Refused.status)
    return render(request, "workshop/import.html", context, status=notice.status if notice else 200)


def _seen(shelf: Shelf, found: list[Effect]) -> str:
    """Signed, since it also vouches that the game has tried these entries among those."""
    pieces = (*shelf.everything, *(each.piece for each in found))
    return Signer(salt=__name__).signature(digest([(it.key, it.on, it.data) for it in pieces]))


def _name(piece: Piece) -> str:
    return "/".join(piece.key)


def _importing(
    seen: str, ticked: list[str], map_codes: list[str], incoming: list[Piece], shelf: Shelf
) -> changing.Write:
    shown = effects(shelf, incoming)
    if not constant_time_compare(seen, _seen(shelf, shown)):
        raise Stale("The workshop has changed meanwhile. This is what importing would do now.")
    chosen = effects(shelf, incoming, {each.key for each in incoming if _name(each) in ticked})
    change = shelf.putting(to_store(chosen), tried=chosen == shown)

    def write(campaign: Campaign) -> Notice:
        maps.accept(campaign, map_codes)
        return changing.saying("The pack is imported.", change)(campaign)

    return write


def _labels(effect: Effect) -> list[str]:
    slots = outline(effect.piece.kind).slots
    return [slots[name].word.label or plain_name(name) for name in effect.fields]


def _plan(shelf: Shelf, incoming: list[Piece], data: bytes) -> dict[str, object]:
    found = effects(shelf, incoming)
    shelf.putting(to_store(found))
    return {
        "groups": [
            (heading, rows)
            for fate, heading in _HEADINGS.items()
            if (rows := [(each.piece, _labels(each)) for each in found if each.fate == fate])
        ],
        "rivals": [
            (_name(new), new, old, ids.alike(new, old))
            for new, old in ids.rivals(incoming, shelf.everything)
        ],
        "does_something": bool(to_store(found)),
        "seen": _seen(shelf, found),
        "pack": base64.urlsafe_b64encode(data).decode(),
    }
