"""The seats of an imported campaign."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from fftable.archive import claims
from fftable.archive.forms import VacancyForm
from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from rules.core.words import listed


def seats(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _write)
    if notice and not notice.refused and not access.is_gm:
        return go_to(request, access.campaign.get_absolute_url(), notice)
    return subpages.show(request, access, "archive/seats.html", partial(_context, access), notice)


def _write(request: HttpRequest, access: TableAccess) -> Notice:
    sent = VacancyForm(request.POST).valid()
    vacancy = access.campaign.vacancies.filter(code=sent["seat"]).first()
    if not vacancy:
        raise Refused("That seat is no longer waiting for anyone.")
    seen = sent["claimant"]
    match sent["action"], access.is_gm:
        case "claim", _:
            return claims.claim(vacancy, access.membership)
        case "confirm", True:
            return claims.confirm(vacancy, seen)
        case "undo", True:
            return claims.undo(vacancy, seen)
        case "close", True:
            return claims.close(vacancy)
    raise Refused("You cannot do that to a seat.")


def _context(access: TableAccess) -> dict[str, object]:
    vacancies = access.campaign.vacancies.select_related("claimant__user").defer("ties")
    return {"vacancies": [(it, listed(map(str, claims.waiting(it)))) for it in vacancies]}
