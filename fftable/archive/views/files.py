"""Exporting a campaign, and importing one."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.accounts.models import User
from fftable.archive import importing, reading
from fftable.archive.exporting import Export
from fftable.archive.omissions import omissions
from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Membership
from fftable.storage.pacing import snapshot
from fftable.web import rates
from fftable.web.downloads import download
from fftable.web.forms import sent_file
from fftable.web.responses import go_to
from fftable.web.sizes import takes_uploads
from fftable.web.writes import Notice, Refused, attempt
from rules.errors import Unreadable


def before_export(request: HttpRequest, code: str) -> HttpResponseBase:
    """Only making the file shows how much of the log fits in it."""

    def page(gm: Membership, data: bytes, lines_left_out: int) -> HttpResponseBase:
        left_out = list(omissions(gm, lines_left_out))
        context = {"campaign": gm.campaign, "left_out": left_out, "size": filesizeformat(len(data))}
        return render(request, "archive/export.html", context)

    return _exporting(request, code, page)


def export(request: HttpRequest, code: str) -> HttpResponseBase:
    def file(gm: Membership, data: bytes, _: int) -> HttpResponseBase:
        return download(f"{gm.campaign}.fftable", data, "application/octet-stream")

    return _exporting(request, code, file)


def _exporting(
    request: HttpRequest, code: str, answer: Callable[[Membership, bytes, int], HttpResponseBase]
) -> HttpResponseBase:
    gm = table_access_or_404(request, code, gm=True).membership
    if request.method != "GET":
        return HttpResponseNotAllowed(["GET"])
    try:
        rates.MOVES.spend(gm.user_id)
        with snapshot():
            made = Export(table_access_or_404(request, code, gm=True).membership)
        return answer(gm, *made.packed())
    except (Refused, rates.TooOften) as refusal:
        return go_to(request, reverse("members", args=[code]), Notice(str(refusal), Refused.status))


def _most_bytes(request: HttpRequest) -> int:
    """A stranger or a guest cannot make the server hold a large file."""
    is_account = isinstance(request.user, User) and not request.user.is_guest
    return settings.MAX_CAMPAIGN_BYTES if is_account else 0


@takes_uploads(_most_bytes)
@require_POST
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    user = user_or_404(request)
    try:
        notice = importing.store(_read(request, user), user, partial(attempt, request))
    except (Refused, Unreadable, rates.TooOften) as error:
        notice = Notice(f"Nothing was imported. {error}", Refused.status)
    newest = None if notice.refused else user.memberships.last()
    onward = reverse("seats", args=[newest.campaign.code]) if newest else reverse("home")
    return go_to(request, onward, notice)


def _read(request: HttpRequest, user: User) -> reading.Parcel:
    if user.is_guest:
        raise Refused("Running a campaign takes an account, and you are a guest.")
    data = sent_file(request, "a campaign file", settings.MAX_CAMPAIGN_BYTES)
    rates.MOVES.spend(user.pk)
    return reading.read(data)
