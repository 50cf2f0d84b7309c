"""The House rules page: a game's rulings, and how this table has switched them."""

from functools import partial
from itertools import groupby

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns import house
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.web.offers import command_from
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt
from rules.shapes.house import USUAL


def house_rules(request: HttpRequest, code: str) -> HttpResponse:
    writing, notice = request.method == "POST", None
    with transaction.atomic():
        sitting = sitting_or_404(request, code, gm=writing, lock=writing)
        if writing:
            command = command_from(request.POST, sitting.viewer)
            notice = attempt(request, lambda: Notice(house.switch(sitting.campaign, command)))
    if notice and notice.refused:
        sitting.campaign.refresh_from_db()
    context = partial(_context, sitting)
    return live_page(request, "campaigns/house.html", request.path, context, notice)


def _context(sitting: Sitting) -> dict[str, object]:
    campaign, rules = sitting.campaign, sitting.campaign.house_rules
    rulings = {each.entry.id: each for each in campaign.game.content()["rulings"]}
    switches = [
        {
            "key": each.key,
            "field": each.filled(rules),
            "now": each.words(rules),
            "usual": each.words(USUAL) if each.many(rules) != each.usual else "",
            "ruling": rulings[each.ruling].card,
        }
        for each in campaign.game.SWITCHES
    ]
    topics = groupby(rulings.values(), key=lambda each: each.group)
    return {
        "campaign": campaign,
        "ticket_url": reverse("ticket", args=[campaign.code]),
        "is_gm": sitting.is_gm,
        "fighting": any(each.hero.in_battle for each in sitting.places),
        "switches": switches,
        "topics": [(topic, [each.card for each in found]) for topic, found in topics],
    }
