"""The encounter builder, with its forecast and its sample battle."""

from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode

from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.encounters import backdrops, forecasts, plans, running, suggestions
from fftable.encounters.forms import ChangeForm
from fftable.encounters.models import PreparedEncounter, Simulation
from fftable.encounters.placing import Draft, bestiary
from fftable.web.forms import SearchForm
from fftable.web.offers import command_from
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice
from rules.core.combat.tactics import Staging
from rules.core.combat.tension import BANDS
from rules.core.content.entries import Listing
from rules.core.content.listings import line_up
from rules.core.log import read_lines
from rules.core.words import counted
from rules.reference.views import MAX_QUERY, searched
from rules.simulation.forecast import Forecast, forecast, percent
from rules.simulation.matches import why_not_play

MOST_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Outlook:
    """How the party would fare, or else why the line-up is `unplayable`."""

    unplayable: str = ""
    running: bool = False
    forecast: Forecast | None = None
    weight: str = ""
    staging: Staging | None = None
    runs: int = 0


@dataclass(frozen=True, slots=True)
class Suggested:
    running: bool
    verdict: str = ""
    foes: str = ""
    figures: str = ""


def _heroes(access: TableAccess) -> list[Hero]:
    return [each.hero for each in access.party_members]


def _prepared_or_404(access: TableAccess, key: str) -> PreparedEncounter:
    return get_object_or_404(access.campaign.prepared_encounters, code=key)


def builder(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, partial(_write, key), gm=True)
    if notice and not notice.refused and (onward := _onward(request, access.campaign)):
        return go_to(request, onward, notice)
    return _page(request, access, _prepared_or_404(access, key), notice)


def _write(key: str, request: HttpRequest, access: TableAccess) -> None:
    prepared = _prepared_or_404(access, key)
    command = command_from(request.POST, access.viewer)
    match command.action:
        case "start":
            running.start_prepared(
                prepared, [it.code for it in plans.fighters(prepared, _heroes(access))]
            )
        case "suggest":
            suggestions.ask(prepared, plans.match_of(prepared, _heroes(access)), command)
        case "copy":
            plans.copy(prepared)
        case _:
            plans.change(
                prepared, _heroes(access), command, ChangeForm(request.POST).valid()["notes"]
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
        return _context(access, prepared, query) | _outlook(access, prepared) | {"typed": typed}

    return subpages.show(request, access, "encounters/plan.html", context, notice, url)


def _context(access: TableAccess, prepared: PreparedEncounter, query: str) -> dict[str, object]:
    campaign, heroes = access.campaign, _heroes(access)
    monsters = {each.entry.id: each for each in campaign.game.content()["monsters"]}
    level = round(sum(each.level for each in heroes) / len(heroes)) if heroes else 1

    def distance(listing: Listing) -> int:
        own = listing.facts.get("level")
        return abs(own - level) if isinstance(own, int) else 0

    found = sorted(searched(monsters.values(), query), key=distance)
    return {
        "groups": [
            (
                plans.group_key(at, it),
                it,
                monsters.get(it.monster),
                plans.group_fields(prepared, it),
            )
            for at, it in enumerate(prepared.line_up)
        ],
        "absent": plans.absent_monsters(campaign, prepared.line_up),
        "party_fields": plans.party_fields(prepared, heroes),
        "benched": [str(each) for each in heroes if each.code in prepared.benched],
        "backdrop": plans.backdrop_of(prepared),
        "backdrops": backdrops.offered(campaign),
        "figures": plans.figures_of(monsters.values(), prepared.line_up),
        "has_maps": plans.has_maps(campaign),
        "map": (on := prepared.battle_map),
        "placed": Draft(on, prepared.line_up, bestiary(campaign)).placed if on else [],
        "difficulties": list(BANDS),
        "suggested": _suggested(prepared),
        "query": query,
        "found": found[:MOST_SHOWN],
        "further": max(len(found) - MOST_SHOWN, 0),
    }


def _outlook(access: TableAccess, prepared: PreparedEncounter) -> dict[str, object]:
    match = plans.match_of(prepared, _heroes(access))
    if refusal := plans.why_not_start(prepared) or why_not_play(match):
        forecasts.drop(prepared)
        return {"plan": prepared, "outlook": Outlook(unplayable=refusal.reason)}
    simulation, combat = forecasts.current(prepared, match), match.game.combat
    outlook = Outlook(
        running=not simulation.done,
        forecast=forecast(match, simulation.sums) if simulation.sums.runs else None,
        weight=combat.weigh(list(match.party.values()), match.foes),
        staging=combat.STAGING,
        runs=forecasts.RUNS,
    )
    return {"plan": prepared, "outlook": outlook}


def outlook(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """The forecast alone, which the builder asks for again and again while it grows."""
    access = table_access_or_404(request, code, gm=True)
    prepared = _prepared_or_404(access, key)
    if not is_htmx(request):
        return redirect(prepared)
    return render(request, "encounters/forecast.html", _outlook(access, prepared))


def _suggested(prepared: PreparedEncounter) -> Suggested | None:
    if not (search := suggestions.search_of(prepared)):
        return None
    found, monsters = search.found, prepared.campaign.game.adventuring.monsters
    if search.running or not found or any(each.monster not in monsters for each in found.foes):
        return Suggested(search.running)
    return Suggested(
        running=False,
        verdict=search.difficulty.title() if found.fits else f"The nearest to {search.difficulty}",
        foes=line_up(found.foes, monsters),
        figures=f"Of {counted(found.runs, 'simulated battle')}, the party won "
        f"{percent(found.won)}, and a hero fell in {percent(found.falls)}.",
    )


def suggestion(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """Alone, for the builder to ask for until the search has ended."""
    prepared = _prepared_or_404(table_access_or_404(request, code, gm=True), key)
    if not is_htmx(request):
        return redirect(prepared)
    context = {"plan": prepared, "suggested": _suggested(prepared)}
    return render(request, "encounters/suggested.html", context)


def sample_battle(request: HttpRequest, code: str, key: str) -> HttpResponse:
    prepared = _prepared_or_404(table_access_or_404(request, code, gm=True), key)
    text = Simulation.objects.filter(plan=prepared).values_list("sample", flat=True).first()
    context = {"plan": prepared, "events": read_lines(text) if text else ()}
    return render(request, "encounters/sample_battle.html", context)
