"""An adventure as a whole: beginning one, its chart and faults, and reading it through."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from fftable.workshop import changing
from fftable.workshop.adventures import chart, findings, manuscript, revising, scraps
from fftable.workshop.adventures.fields import form_of
from fftable.workshop.adventures.kinds import KINDS, kinds_in
from fftable.workshop.adventures.menus import Menus
from fftable.workshop.adventures.parts import require_unused, step_part
from fftable.workshop.adventures.trials import Trials
from fftable.workshop.forms import AdventureForm, NewAdventureForm
from fftable.workshop.shelf import Shelf
from rules.adventures.schema.adventure import KIND
from rules.core.words import distinct_name
from rules.homemade.ids import new_id
from rules.homemade.outline import MAX_LINE


@require_POST
def new(request: HttpRequest, code: str) -> HttpResponse:
    campaign = table_access_or_404(request, code, gm=True).campaign
    sent = NewAdventureForm(request.POST).valid()
    key = new_id(KIND, sent["name"])
    notice = changing.change(request, code, partial(_beginning, key, sent["name"], sent["copy"]))
    made = campaign.creations.filter(table=KIND.table, key=key).first()
    onward = made.get_absolute_url() if made else reverse("workshop", args=[code])
    return go_to(request, onward, notice)


def _beginning(key: str, name: str, copy: str, shelf: Shelf) -> changing.Write:
    if not copy:
        party = shelf.campaign.party_members.values_list("hero__level", flat=True)
        data = revising.first_draft(key, name or "A new adventure", max(party, default=1))
        return changing.saying("", manuscript.read(shelf.campaign, data).stored(shelf))
    if not (original := manuscript.find(shelf, copy)):
        raise Refused("That adventure is no longer in the workshop.")
    taken = [original.adventure.name, *(each.name for each in shelf.everything)]
    data = original.data | {"id": key, "name": distinct_name(taken[0], taken, MAX_LINE)}
    change = manuscript.read(shelf.campaign, data).stored(shelf)
    return changing.saying("This is your own copy, to change as you like.", change)


def overview(request: HttpRequest, code: str, entry: str) -> HttpResponse:
    found = manuscript.for_gm_or_404(request, code, entry)
    if request.method == "POST":
        plan = partial(_changing, entry, AdventureForm(request.POST).valid())
        return go_to(request, found.url(), changing.change(request, code, plan))
    context = {
        "campaign": found.campaign,
        "manuscript": found,
        "chart": chart.chart_of(found.adventure),
        "findings": findings.findings(found),
        "kinds": KINDS,
        "addable": kinds_in(found.campaign.game),
        "trials": Trials(found),
        "scraps": scraps.of(found),
    }
    return render(request, "workshop/adventures/overview.html", context)


def _changing(entry: str, sent: dict[str, str], shelf: Shelf) -> changing.Write:
    before = manuscript.own_or_refuse(shelf, entry)
    revision, adventure, key = revising.Revision(before), before.adventure, sent["key"]
    deleted = ""
    match sent["action"]:
        case "add-step" if sent["kind"] in kinds_in(before.campaign.game):
            revision.add_step(sent["kind"], sent["title"])
            news = "The step is added. Lead a way to it from another step."
        case "delete-step" if key in adventure.step:
            revision.remove_step(key)
            deleted = adventure.step[key].title
            news = f"“{deleted}” is deleted."
        case "delete-person" if key in adventure.person:
            revision.remove("cast", key)
            deleted = adventure.person[key].name
            news = f"{deleted} has left the cast."
        case "put-back" if scrap := scraps.find(before, sent["kind"], key):
            scraps.put_back(revision, scrap)
            news = f"“{scrap.name}” is back."
        case "check":
            news = ""
        case _:
            raise Refused("That is no longer in the adventure.")
    after = manuscript.read(shelf.campaign, revision.data)
    require_unused(before, after)
    store = changing.saying(news, after.stored(shelf))

    def write(campaign: Campaign) -> Notice:
        if deleted:
            scraps.keep(campaign, before, deleted)
        return store(campaign)

    return write


@require_safe
def read_through(request: HttpRequest, code: str, entry: str) -> HttpResponse:
    found = manuscript.for_gm_or_404(request, code, entry)
    menus = Menus(found)
    in_order = sorted(chart.chart_of(found.adventure).nodes, key=lambda it: (it.y, it.x))
    parts = ((each.step, step_part(found, each.step.id)) for each in in_order)
    context = {
        "campaign": found.campaign,
        "manuscript": found,
        "menus": menus,
        "steps": [(step, it.map, form_of(it.fields, it.typed_with(menus))) for step, it in parts],
        "kinds": KINDS,
    }
    return render(request, "workshop/adventures/reading.html", context)


@require_safe
def forecast(request: HttpRequest, code: str, entry: str) -> HttpResponse:
    """The forecast alone, which the adventure's page asks for again and again while it grows."""
    trials = Trials(manuscript.for_gm_or_404(request, code, entry))
    return render(request, "workshop/adventures/forecast.html", {"trials": trials})


@require_safe
def odds(request: HttpRequest, code: str, entry: str) -> HttpResponse:
    """The table of odds alone, for the skills that a step's form has just now."""
    trials = Trials(manuscript.for_gm_or_404(request, code, entry))
    context = {"trials": trials, "skills": request.GET.dict().values()}
    return render(request, "workshop/adventures/odds.html", context)
