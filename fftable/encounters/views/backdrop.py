"""Changing the backdrop in mid-battle, and uploading one."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from fftable.activities import store
from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.encounters import backdrops, preparations
from fftable.encounters.forms import BackdropForm
from fftable.pictures import albums, uploads
from fftable.pictures.uses import BACKDROP
from fftable.web.beforehand import beforehand
from fftable.web.responses import go_to
from fftable.web.writes import Notice
from rules.core.actions import Command


def backdrop(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _write, gm=True)
    if not (step := store.on_table(access.campaign)):
        return go_to(request, access.campaign.get_absolute_url(), notice)
    context = {"backdrop": step.activity.backdrop, "backdrops": backdrops.offered(access.campaign)}
    return subpages.show(request, access, "encounters/backdrop.html", lambda: context, notice)


def _write(request: HttpRequest, access: TableAccess) -> None:
    backdrops.change(access.campaign, BackdropForm(request.POST).valid()["backdrop"])


@uploads.takes_pictures
@require_POST
def upload(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """For the prepared encounter with this `key`, or else for the battle in progress."""
    table_access_or_404(request, code, gm=True)
    made = beforehand(lambda: uploads.sent(request, BACKDROP))

    def write(request: HttpRequest, access: TableAccess) -> Notice:
        name = albums.add(code, made()).key
        if key:
            prepared = preparations.or_404(access.campaign, key)
            preparations.change(prepared, (), Command("backdrop", values=(("backdrop", name),)), "")
        else:
            backdrops.change(access.campaign, name)
        return Notice("Your picture is the backdrop.")

    _, notice = subpages.visit(request, code, write, gm=True)
    onward = reverse("plan", args=[code, key]) if key else reverse("backdrop", args=[code])
    return go_to(request, onward, notice)
