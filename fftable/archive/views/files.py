"""Exporting a campaign, and importing one."""

from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import reverse
from django.views.decorators.http import require_POST

from fftable.accounts import rates
from fftable.accounts.access import user_or_404
from fftable.accounts.models import User
from fftable.archive import importing, reading
from fftable.archive.exporting import Export
from fftable.campaigns.access import sitting_or_404
from fftable.web.downloads import download
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused, attempt
from rules.errors import Unreadable


def export(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with transaction.atomic():
            sitting = sitting_or_404(request, code, gm=True, lock=True)
            if request.method != "GET":
                return HttpResponseNotAllowed(["GET"])
            rates.MOVES.spend(sitting.seat.user_id)
            export = Export(sitting.seat)
        return download(f"{sitting.campaign}.fftable", export.packed(), "application/octet-stream")
    except (Refused, rates.TooOften) as refusal:
        return go_to(request, reverse("members", args=[code]), Notice(str(refusal), Refused.status))


@require_POST
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    """The file is read before the write begins, so that no table waits for it."""
    user = user_or_404(request)
    try:
        parcel = _read(request, user)
    except (Refused, Unreadable, rates.TooOften) as error:
        notice = Notice(f"Nothing was imported. {error}", Refused.status)
    else:
        notice = attempt(request, partial(importing.store, parcel, user))
    newest = None if notice.refused else user.seats.last()
    onward = reverse("seats", args=[newest.campaign.code]) if newest else reverse("home")
    return go_to(request, onward, notice)


def _read(request: HttpRequest, user: User) -> reading.Parcel:
    upload = request.FILES.get("file")
    if user.is_guest:
        raise Refused("Running a campaign takes an account, and you are a guest.")
    if upload is None:
        raise Refused("Choose a campaign file to import.")
    rates.MOVES.spend(user.pk)
    return reading.read(upload.read(settings.MAX_CAMPAIGN_BYTES + 1))
