"""The page that lists a campaign's saved and ready encounters, and starts one."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess
from fftable.encounters import preparations, running
from fftable.encounters.forms import MakeForm, StartForm
from fftable.encounters.models import PreparedEncounter
from fftable.encounters.placing import Draft
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from rules.core.words import listed


def prepare(request: HttpRequest, code: str) -> HttpResponse:
    making = StartForm(request.POST).valid()["make"]
    access, notice = subpages.visit(request, code, _make if making else _start, gm=True)
    if not notice or notice.status == Refused.status:
        return _page(request, access, notice)
    # A repeated form opens the encounter that the first one made, even if that is saved by now.
    made = access.campaign.prepared_encounters.filter(ready=MakeForm(request.POST).valid()["make"])
    prepared = made.order_by("saved", "-pk").first() if making else None
    return go_to(request, (prepared or access.campaign).get_absolute_url(), notice)


def _make(request: HttpRequest, access: TableAccess) -> None:
    """A hero who is not ready cannot be ticked, and is not benched for that."""
    campaign, sent = access.campaign, MakeForm(request.POST).valid()
    ticked = sent["heroes"]
    able = [it.hero.code for it in access.party_members if not it.hero.sheet.unready]
    benched = [code for code in able if code not in ticked] if ticked else []
    ready = campaign.game.encounter(sent["make"])
    if sent["make"] and not ready:
        raise Refused("That encounter is switched off, or does not exist.")
    preparations.try_out(campaign, ready, benched)


def _start(request: HttpRequest, access: TableAccess) -> None:
    campaign, sent = access.campaign, StartForm(request.POST).valid()
    heroes = sent["heroes"]
    if ready := campaign.game.encounter(sent["ready"] or sent["mapless"]):
        deployment = None if sent["mapless"] else ready.deployment
        running.start(campaign, heroes, ready.foes, ready, deployment=deployment)
    elif prepared := campaign.prepared_encounters.filter(code=sent["plan"]).first():
        running.start_prepared(prepared, [code for code in heroes if code not in prepared.benched])
    else:
        raise Refused("Choose an encounter to start.")


def _page(request: HttpRequest, access: TableAccess, notice: Notice | None) -> HttpResponse:
    content, ticked = access.campaign.game.content(), StartForm(request.POST).valid()["heroes"]
    names = {each.entry.id: each.entry.name for each in content["monsters"]}
    saved = list(preparations.saved(access.campaign).defer("map").reverse())
    names |= preparations.absent_monsters(
        access.campaign, (it for each in saved for it in each.line_up)
    )

    def in_brief(prepared: PreparedEncounter) -> str:
        foes = listed(f"{it.count} × {names[it.monster]}" for it in prepared.line_up)
        benched = listed(
            str(it.hero) for it in access.party_members if it.hero.code in prepared.benched
        )
        return f"{foes}, without {benched}" if foes and benched else foes

    monsters = access.campaign.game.adventuring.monsters
    context = {
        "campaign": access.campaign,
        "notice": notice,
        "heroes": [(it.hero, not notice or it.hero.code in ticked) for it in access.party_members],
        "plans": [(each, in_brief(each)) for each in saved],
        "has_maps": preparations.has_maps(access.campaign),
        "encounters": content["encounters"],
        "maps": {
            it.id: Draft(it.deployment.map, it.foes, monsters)
            for it in access.campaign.game.encounters()
            if it.deployment
        },
        "figures_of": partial(preparations.figures_of, content["monsters"]),
    }
    status = notice.status if notice else 200
    return render(request, "encounters/prepare.html", context, status=status)
