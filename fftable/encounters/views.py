from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.campaigns import membership, party
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.campaigns.page import table_action
from fftable.campaigns.views.home import open_new_table
from fftable.characters.access import create_hero
from fftable.encounters import running, scene
from fftable.web import offers
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Refused, attempt
from rules.shapes.battle import MAX_COMBATANTS, Foes
from rules.shapes.game import Game
from rules.shapes.words import as_number


@table_action()
def act(request: HttpRequest, sitting: Sitting) -> Notice | None:
    command = offers.command_from(request.POST, sitting.viewer)
    with offers.table_dice(request) as dice:
        events = running.act(sitting, command, request.POST.get("seen", ""), dice)
    return Notice(events=events) if is_htmx(request) and any(it.rolls for it in events) else None


@table_action(gm=True)
def undo(request: HttpRequest, sitting: Sitting) -> None:
    running.undo(sitting, request.POST.get("seen", ""))


@table_action(gm=True)
def bring_in(request: HttpRequest, sitting: Sitting) -> None:
    command = offers.command_from(request.POST, sitting.viewer)
    offers.check(
        scene.latecomers(sitting, running.current(sitting).battle(sitting.campaign)), command
    )
    running.bring_in(sitting, command.many("heroes"))


@table_action(gm=True)
def put_away(request: HttpRequest, sitting: Sitting) -> None:
    running.put_away(sitting)


def prepare(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return _prepare_page(request, sitting_or_404(request, code, gm=True))
    with transaction.atomic():
        sitting = sitting_or_404(request, code, gm=True, lock=True)
        notice = attempt(request, partial(_start, request.POST, sitting))
    if notice.status == Refused.status:
        return _prepare_page(request, sitting, notice)
    return go_to(request, sitting.campaign.get_absolute_url(), notice)


def _start(form: QueryDict, sitting: Sitting) -> None:
    campaign, heroes = sitting.campaign, form.getlist("heroes")
    ready = next(
        (each for each in campaign.game.encounters() if each.id == form.get("ready")), None
    )
    if ready:
        running.start(campaign, heroes, ready.foes, ready)
    else:
        running.start(campaign, heroes, list(_picked(form, campaign.game)))


def _picked(form: QueryDict, game: Game) -> Iterator[Foes]:
    for monster in (each.entry for each in game.content()["monsters"]):
        for prefix in ("seen", "hidden"):
            count = as_number(form.get(f"{prefix}:{monster.id}", "").strip() or "0")
            if count is None or not 0 <= count <= MAX_COMBATANTS:
                raise Refused(f"{monster.name}: give a number from 0 to {MAX_COMBATANTS}.")
            if count:
                yield Foes(monster.id, count, hidden=prefix == "hidden")


def _prepare_page(
    request: HttpRequest, sitting: Sitting, notice: Notice | None = None
) -> HttpResponse:
    content, form = sitting.campaign.game.content(), request.POST
    context = {
        "campaign": sitting.campaign,
        "notice": notice,
        "heroes": [
            (it.hero, not notice or it.hero.code in form.getlist("heroes")) for it in sitting.places
        ],
        "encounters": content["encounters"],
        "monsters": [
            (each, form.get(f"seen:{each.entry.id}", ""), form.get(f"hidden:{each.entry.id}", ""))
            for each in content["monsters"]
        ],
    }
    return render(
        request, "encounters/prepare.html", context, status=notice.status if notice else 200
    )


@require_POST
@login_required
def sample(request: HttpRequest) -> HttpResponse:
    def make() -> None:
        gm = user_or_404(request)
        campaign = membership.found(gm, "Sample table", request.POST.get("system", ""))
        encounter = campaign.game.encounters()[0]
        ready = campaign.game.sample_party(encounter.level)
        heroes = [create_hero(gm, replace(each, began_at=each.level)) for each in ready]
        for hero in heroes:
            party.admit(campaign, hero, lent=True)
        running.start(campaign, [hero.code for hero in heroes], encounter.foes, encounter)

    return open_new_table(request, make)
