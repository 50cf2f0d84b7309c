"""The House rules page: a game's rulings, and how this table has switched them."""

from functools import partial
from itertools import groupby

from django.http import HttpRequest, HttpResponse

from fftable.campaigns import house, subpages
from fftable.campaigns.access import TableAccess
from fftable.web.offers import command_from
from fftable.web.writes import Notice
from rules.core.house import USUAL


def house_rules(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _switch, gm=request.method == "POST")
    context = partial(_context, access)
    return subpages.show(request, access, "campaigns/house.html", context, notice)


def _switch(request: HttpRequest, access: TableAccess) -> Notice:
    return Notice(house.switch(access.campaign, command_from(request.POST, access.viewer)))


def _context(access: TableAccess) -> dict[str, object]:
    campaign, rules = access.campaign, access.campaign.house_rules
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
        "fighting": access.has_fighters,
        "switches": switches,
        "topics": [(topic, [each.card for each in found]) for topic, found in topics],
    }
