"""The House rules page: a game's rulings, and how this table has switched them."""

from functools import partial
from itertools import groupby

from django.http import HttpRequest, HttpResponse

from fftable.campaigns import house, subpages
from fftable.campaigns.access import Sitting
from fftable.web.offers import command_from
from fftable.web.writes import Notice
from rules.core.house import USUAL


def house_rules(request: HttpRequest, code: str) -> HttpResponse:
    sitting, notice = subpages.visit(request, code, _switch, gm=request.method == "POST")
    context = partial(_context, sitting)
    return subpages.show(request, sitting, "campaigns/house.html", context, notice)


def _switch(request: HttpRequest, sitting: Sitting) -> Notice:
    return Notice(house.switch(sitting.campaign, command_from(request.POST, sitting.viewer)))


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
        "fighting": any(each.hero.in_battle for each in sitting.places),
        "switches": switches,
        "topics": [(topic, [each.card for each in found]) for topic, found in topics],
    }
