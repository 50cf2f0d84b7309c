"""The table on a big screen. Whoever is signed in, it shows what a player with no hero knows."""

import time

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from fftable.campaigns import log
from fftable.campaigns.models import Campaign, Membership
from fftable.live import stream
from fftable.live.tickets import SPECTATOR, Ticket
from fftable.table import layout
from fftable.table.loading import Arrival
from fftable.table.screen import Screen, named_in
from fftable.web.pictures import on_display
from fftable.web.responses import is_htmx


@require_safe
def display(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=secret)
    access = Arrival(campaign.code).watcher(Membership(campaign=campaign))
    screen = Screen(campaign.system, held=named_in(request, "X-Held") or frozenset())
    context = {
        "frame": "live/partial.html" if is_htmx(request) else "live/page.html",
        "page_url": request.path,
        "ticket_url": reverse("display-ticket", args=[secret]),
        "notice": None,
        "display": layout.display(access, screen, log.recent(access.membership)),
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
