"""The seats of an imported campaign."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.archive import claims
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.web.responses import go_to, live_page
from fftable.web.writes import Notice, Refused, attempt
from rules.shapes.words import as_line, listed


def seats(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return _page(request, sitting_or_404(request, code))
    with transaction.atomic():
        sitting = sitting_or_404(request, code, lock=True)
        notice = attempt(request, partial(_write, request, sitting))
    if not notice.refused and not sitting.is_gm:
        return go_to(request, sitting.campaign.get_absolute_url(), notice)
    return _page(request, sitting, notice)


def _write(request: HttpRequest, sitting: Sitting) -> Notice:
    vacancy = sitting.campaign.vacancies.filter(code=as_line(request.POST.get("seat", ""))).first()
    if not vacancy:
        raise Refused("That seat is no longer waiting for anyone.")
    seen = request.POST.get("claimant", "")
    match request.POST.get("action"), sitting.is_gm:
        case "claim", _:
            return claims.claim(vacancy, sitting.seat)
        case "confirm", True:
            return claims.confirm(vacancy, seen)
        case "undo", True:
            return claims.undo(vacancy, seen)
        case "close", True:
            return claims.close(vacancy)
    raise Refused("You cannot do that to a seat.")


def _page(request: HttpRequest, sitting: Sitting, notice: Notice | None = None) -> HttpResponse:
    campaign = sitting.campaign

    def context() -> dict[str, object]:
        vacancies = campaign.vacancies.select_related("claimant__user").defer("ties")
        return {
            "campaign": campaign,
            "ticket_url": reverse("ticket", args=[campaign.code]),
            "is_gm": sitting.is_gm,
            "vacancies": [(it, listed(map(str, claims.waiting(it)))) for it in vacancies],
        }

    return live_page(request, "archive/seats.html", request.path, context, notice)
