"""The encounter builder, with its forecast and its sample battle."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.characters.models import Hero
from fftable.encounters import forecasts, plans, running
from fftable.encounters.models import Plan, Simulation
from fftable.web.offers import command_from
from fftable.web.responses import go_to, is_htmx, live_page
from fftable.web.writes import Notice, attempt
from rules.forecast import forecast
from rules.matches import why_not_play
from rules.shapes.content import Listing
from rules.shapes.events import read_events
from rules.shapes.words import as_line
from rules.views import MAX_QUERY, matches

MOST_SHOWN = 12


def _heroes(sitting: Sitting) -> list[Hero]:
    return [each.hero for each in sitting.places]


def _open(request: HttpRequest, code: str, key: str, *, lock: bool = False) -> tuple[Sitting, Plan]:
    sitting = sitting_or_404(request, code, gm=True, lock=lock)
    return sitting, get_object_or_404(sitting.campaign.plans, code=key)


def builder(request: HttpRequest, code: str, key: str) -> HttpResponse:
    if request.method != "POST":
        return _page(request, *_open(request, code, key))
    with transaction.atomic():
        sitting, plan = _open(request, code, key, lock=True)
        notice = attempt(request, partial(_write, request, sitting, plan))
    onward = None if notice.refused else _onward(sitting, request.POST.get("action", ""))
    if onward:
        return go_to(request, onward, notice)
    return _page(request, sitting, sitting.campaign.plans.get(code=key), notice)


def _write(request: HttpRequest, sitting: Sitting, plan: Plan) -> None:
    command = command_from(request.POST, sitting.viewer)
    match command.action:
        case "start":
            running.start_plan(plan, [it.code for it in plans.fighters(plan, _heroes(sitting))])
        case "copy":
            plans.copy(plan)
        case _:
            plans.change(plan, _heroes(sitting), command, request.POST.get("notes", ""))


def _onward(sitting: Sitting, action: str) -> str | None:
    campaign = sitting.campaign
    if action == "copy":
        return campaign.plans.latest("pk").get_absolute_url()
    return campaign.get_absolute_url() if action == "start" else None


def _page(
    request: HttpRequest, sitting: Sitting, plan: Plan, notice: Notice | None = None
) -> HttpResponse:
    query = as_line(request.GET.get("q", ""))[:MAX_QUERY]
    url = f"{request.path}?{urlencode({'q': query})}" if query else request.path
    typed = request.POST if notice and notice.refused else None

    def context() -> dict[str, object]:
        return _context(sitting, plan, query) | _outlook(sitting, plan) | {"typed": typed}

    return live_page(request, "encounters/plan.html", url, context, notice)


def _context(sitting: Sitting, plan: Plan, query: str) -> dict[str, object]:
    campaign, heroes = sitting.campaign, _heroes(sitting)
    monsters = {each.entry.id: each for each in campaign.game.content()["monsters"]}
    level = round(sum(each.level for each in heroes) / len(heroes)) if heroes else 1

    def distance(listing: Listing) -> int:
        own = listing.facts.get("level")
        return abs(own - level) if isinstance(own, int) else 0

    found = sorted((it for it in monsters.values() if matches(it, query)), key=distance)
    return {
        "campaign": campaign,
        "ticket_url": reverse("ticket", args=[campaign.code]),
        "groups": [
            (plans.group_key(at, it), it, monsters.get(it.monster), plans.group_fields(plan, it))
            for at, it in enumerate(plan.line_up)
        ],
        "party_fields": plans.party_fields(plan, heroes),
        "query": query,
        "found": found[:MOST_SHOWN],
        "further": max(len(found) - MOST_SHOWN, 0),
    }


def _outlook(sitting: Sitting, plan: Plan) -> dict[str, object]:
    match = plans.match_of(plan, _heroes(sitting))
    if refusal := why_not_play(match):
        forecasts.drop(plan)
        return {"plan": plan, "unplayable": refusal.reason}
    simulation = forecasts.current(plan, match)
    tally = simulation.sums
    return {
        "plan": plan,
        "simulation": simulation,
        "forecast": forecast(match, tally) if tally.runs else None,
        "runs": forecasts.RUNS,
        "weight": match.game.weigh(list(match.party.values()), match.foes),
        "staging": match.game.STAGING,
    }


def outlook(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """The forecast alone, which the builder asks for again and again while it grows."""
    sitting, plan = _open(request, code, key)
    if not is_htmx(request):
        return redirect(plan)
    return render(request, "encounters/forecast.html", _outlook(sitting, plan) | {"alone": True})


def sample_battle(request: HttpRequest, code: str, key: str) -> HttpResponse:
    _, plan = _open(request, code, key)
    text = Simulation.objects.filter(plan=plan).values_list("sample", flat=True).first()
    context = {"plan": plan, "events": read_events(text) if text else ()}
    return render(request, "encounters/sample_battle.html", context)
