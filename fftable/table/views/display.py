"""The table on a big screen. Whoever is signed in, it shows what a player with no hero knows."""

import time

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from fftable.campaigns import membership
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign, Membership
from fftable.live import stream
from fftable.live.tickets import SPECTATOR, Ticket
from fftable.table import layout
from fftable.table.forms import switched_on
from fftable.table.loading import Arrival
from fftable.table.page import table_action
from fftable.table.screen import Screen, named_in
from fftable.web import links
from fftable.web.pictures import on_display
from fftable.web.responses import is_htmx


def _invitation(request: HttpRequest, campaign: Campaign) -> links.Link | None:
    if not campaign.invitation_shown:
        return None
    origins = links.origins(request) or [f"{request.scheme}://{request.get_host()}"]
    return links.link_to(reverse("join", args=[campaign.invitation]), origins[:1])


@require_safe
def display(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=secret)
    access = Arrival(campaign.code).watcher(Membership(campaign=campaign))
    screen = Screen(campaign.system, held=named_in(request, "X-Held") or frozenset())
    lines = access.lines()
    context = {
        "frame": "live/partial.html" if is_htmx(request) else "live/page.html",
        "page_url": request.path,
        "ticket_url": reverse("display-ticket", args=[secret]),
        "notice": None,
        "display": layout.display(access, screen, lines, _invitation(request, campaign)),
        "screen": screen,
    }
    # Drawn without the request, so that nothing of a signed-in GM's can reach the screen.
    with on_display(secret):
        html = render_to_string("table/display.html", context)
    return HttpResponse(html, headers={"X-Robots-Tag": "noindex"})


@require_safe
def ticket(request: HttpRequest, secret: str) -> HttpResponse:
    # Dated before the link is checked, so that a revocation in between voids it.
    issued, campaign = time.time(), get_object_or_404(Campaign, display=secret)
    return JsonResponse({"url": stream.address(Ticket(campaign.pk, SPECTATOR, False, issued))})


@table_action(gm=True)
def show_invitation(request: HttpRequest, access: TableAccess) -> None:
    membership.show_invitation(access.campaign, shown=switched_on(request.POST, "shown"))
