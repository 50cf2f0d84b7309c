"""The page on which the GM changes the backdrop in mid-battle."""

from django.http import HttpRequest, HttpResponse

from fftable.activities import store
from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess
from fftable.encounters import backdrops
from fftable.encounters.forms import BackdropForm
from fftable.web.responses import go_to


def backdrop(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _write, gm=True)
    if not (step := store.on_table(access.campaign)):
        return go_to(request, access.campaign.get_absolute_url(), notice)
    context = {"backdrop": step.activity.backdrop, "backdrops": backdrops.ours()}
    return subpages.show(request, access, "encounters/backdrop.html", lambda: context, notice)


def _write(request: HttpRequest, access: TableAccess) -> None:
    backdrops.change(access.campaign, BackdropForm(request.POST).valid()["backdrop"])
