"""The table on a big screen. Whoever is signed in, it shows what a player with no hero knows."""

import time

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from fftable.campaigns import calls, downtime, log, sessions
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign, Membership
from fftable.live import stream
from fftable.live.tickets import SPECTATOR, Ticket
from fftable.table import battle, page
from fftable.table.inert import inert
from fftable.web.responses import is_htmx


@require_safe
def display(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=secret)
    access = TableAccess(Membership(campaign=campaign))
    shown = {
        "campaign": campaign,
        "scene": battle.scene(access, "", None),
        "base": "",
        "query": "",
    }
    context = shown | {
        "frame": "live/partial.html" if is_htmx(request) else "live/page.html",
        "page_url": request.path,
        "ticket_url": f"{request.path}ticket/",
        "clock": downtime.clock_of(campaign),
        "session": sessions.current(campaign),
        "members": page.members(access, access.seats),
        "calls": calls.pending(access),
        "lines": log.recent(access.seat),
        "battle": shown["scene"] and inert(render_to_string("campaigns/spectacle.html", shown)),
    }
    # Drawn without the request, so that nothing of a signed-in GM's can reach the screen.
    html = render_to_string("campaigns/display.html", context)
    return HttpResponse(html, headers={"X-Robots-Tag": "noindex"})


@require_safe
def ticket(request: HttpRequest, secret: str) -> HttpResponse:
    # Dated before the link is checked, so that a revocation in between voids it.
    issued, campaign = time.time(), get_object_or_404(Campaign, display=secret)
    return JsonResponse({"url": stream.address(Ticket(campaign.pk, SPECTATOR, False, issued))})
