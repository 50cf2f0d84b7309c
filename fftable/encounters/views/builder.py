"""The encounter builder."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters import backdrops, preparations, running, suggestions
from fftable.encounters.forms import ChangeForm
from fftable.encounters.models import PreparedEncounter
from fftable.encounters.placing import Draft
from fftable.encounters.views.forecast import outlook_context, suggested
from fftable.web.forms import SearchForm
from fftable.web.offers import command_from
from fftable.web.responses import go_to
from fftable.web.writes import Notice
from rules.core.combat.tension import BANDS
from rules.core.content.entries import Listing
from rules.reference.views import MAX_QUERY, searched

MOST_SHOWN = 12


def builder(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, partial(_write, key), gm=True)
    if notice and not notice.refused and (onward := _onward(request, access.campaign)):
        return go_to(request, onward, notice)
    return _page(request, access, preparations.or_404(access.campaign, key), notice)


def _write(key: str, request: HttpRequest, access: TableAccess) -> None:
    prepared = preparations.or_404(access.campaign, key)
    command = command_from(request.POST, access.viewer)
    match command.action:
        case "start":
            running.start_prepared(
                prepared, [it.code for it in preparations.fighters(prepared, access.heroes)]
            )
        case "suggest":
            suggestions.ask(prepared, preparations.match_of(prepared, access.heroes), command)
        case "copy":
            preparations.copy(prepared)
        case _:
            preparations.change(
                prepared, access.heroes, command, ChangeForm(request.POST).valid()["notes"]
            )


def _onward(request: HttpRequest, campaign: Campaign) -> str:
    action = ChangeForm(request.POST).valid()["action"]
    if action == "copy" and (newest := campaign.prepared_encounters.last()):
        return newest.get_absolute_url()
    return campaign.get_absolute_url() if action == "start" else ""


def _page(
    request: HttpRequest, access: TableAccess, prepared: PreparedEncounter, notice: Notice | None
) -> HttpResponse:
    query = SearchForm(request.GET).valid()["q"][:MAX_QUERY]
    url = f"{request.path}?{urlencode({'q': query})}" if query else request.path
    typed = request.POST if notice and notice.refused else None

    def context() -> dict[str, object]:
        return (
            _context(access, prepared, query) | outlook_context(access, prepared) | {"typed": typed}
        )

    return subpages.show(request, access, "encounters/plan.html", context, notice, url)


def _context(access: TableAccess, prepared: PreparedEncounter, query: str) -> dict[str, object]:
    campaign, heroes = access.campaign, access.heroes
    monsters = {each.entry.id: each for each in campaign.game.content()["monsters"]}
    level = round(sum(each.level for each in heroes) / len(heroes)) if heroes else 1

    def distance(listing: Listing) -> int:
        own = listing.facts.get("level")
        return abs(own - level) if isinstance(own, int) else 0

    found = sorted(searched(monsters.values(), query), key=distance)
    return {
        "groups": [
            (
                preparations.group_key(at, it),
                it,
                monsters.get(it.monster),
                preparations.group_fields(prepared, it),
            )
            for at, it in enumerate(prepared.line_up)
        ],
        "absent": preparations.absent_monsters(campaign, prepared.line_up),
        "party_fields": preparations.party_fields(prepared, heroes),
        "benched": [str(each) for each in heroes if each.code in prepared.benched],
        "backdrop": preparations.backdrop_of(prepared),
        "backdrops": backdrops.offered(campaign),
        "figures": preparations.figures_of(monsters.values(), prepared.line_up),
        "has_maps": preparations.has_maps(campaign),
        "map": (on := prepared.battle_map),
        "placed": Draft(on, prepared.line_up, campaign.game.adventuring.monsters).placed
        if on
        else [],
        "difficulties": list(BANDS),
        "suggested": suggested(prepared),
        "query": query,
        "found": found[:MOST_SHOWN],
        "further": max(len(found) - MOST_SHOWN, 0),
    }
