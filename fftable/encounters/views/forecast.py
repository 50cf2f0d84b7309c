"""What the simulator tells the encounter builder: a forecast, a suggestion and a sample battle."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.encounters import forecasts, preparations, suggestions
from fftable.encounters.models import PreparedEncounter, Simulation
from fftable.web.responses import is_htmx
from rules.core.combat.tactics import Staging
from rules.core.content.listings import line_up
from rules.core.log import read_lines
from rules.core.words import counted
from rules.simulation.forecast import Forecast, forecast, percent
from rules.simulation.matches import why_not_play


@dataclass(frozen=True, slots=True)
class EncounterForecast:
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


def outlook_context(access: TableAccess, prepared: PreparedEncounter) -> dict[str, object]:
    match = preparations.match_of(prepared, access.heroes)
    if refusal := preparations.why_not_start(prepared) or why_not_play(match):
        forecasts.drop(prepared)
        return {"plan": prepared, "outlook": EncounterForecast(unplayable=refusal.reason)}
    simulation, combat = forecasts.current(prepared, match), match.game.combat
    outlook = EncounterForecast(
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
    prepared = preparations.or_404(access.campaign, key)
    if not is_htmx(request):
        return redirect(prepared)
    return render(request, "encounters/forecast.html", outlook_context(access, prepared))


def suggested(prepared: PreparedEncounter) -> Suggested | None:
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
    prepared = preparations.or_404(table_access_or_404(request, code, gm=True).campaign, key)
    if not is_htmx(request):
        return redirect(prepared)
    context = {"plan": prepared, "suggested": suggested(prepared)}
    return render(request, "encounters/suggested.html", context)


def sample_battle(request: HttpRequest, code: str, key: str) -> HttpResponse:
    prepared = preparations.or_404(table_access_or_404(request, code, gm=True).campaign, key)
    text = Simulation.objects.filter(plan=prepared).values_list("sample", flat=True).first()
    context = {"plan": prepared, "events": read_lines(text) if text else ()}
    return render(request, "encounters/sample_battle.html", context)
