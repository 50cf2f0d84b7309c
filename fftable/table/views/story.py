"""Starting an adventure, and what is done in one on the session page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from fftable.accounts.access import user_or_404
from fftable.adventures import improvising, playing, step_forms
from fftable.campaigns import app_gm, samples
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.views.home import open_new_table
from fftable.sheets.forms import GameForm
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.forms import SeenForm
from fftable.web.writes import Notice, Refused
from rules import systems
from rules.adventures.shelf import adventures


@require_POST
@login_required
def new_table(request: HttpRequest, *, by_app: bool) -> HttpResponse:
    """With ready heroes, at the first scene of the game's first adventure."""

    def make() -> None:
        game = systems.game(GameForm(request.POST).valid()["system"])
        if not (first := next(iter(adventures(game).values()), None)):
            raise Refused(f"{game.NAME} has no ready adventure.")
        member = samples.table(user_or_404(request), first.name, game.KEY, first.level, full=by_app)
        if by_app:
            app_gm.seat(member)
        playing.start(TableAccess(member), first.id)

    return open_new_table(request, make)


@require_safe
def choose(request: HttpRequest, code: str) -> HttpResponse:
    """It shows only what an adventure tells of itself beforehand."""
    access = table_access_or_404(request, code)
    playing.require_lead(access)
    campaign = access.campaign
    context = {
        "campaign": campaign,
        "adventures": adventures(campaign.game).values(),
        "is_gm": access.is_gm,
        "heroes": [each.hero.outline.figure for each in access.party_members],
    }
    return render(request, "adventures/choose.html", context)


@table_action()
def start(request: HttpRequest, access: TableAccess) -> None:
    playing.require_lead(access)
    playing.start(access, offers.command_from(request.POST, access.viewer).one("adventure"))


@table_action()
def act(request: HttpRequest, access: TableAccess) -> Notice:
    command, dice = offers.command_from(request.POST, access.viewer), offers.table_dice(request)
    playing.act(access, command, SeenForm(request.POST).revision, dice)
    return Notice(dice.unneeded)


@table_action()
def go_on_without(request: HttpRequest, access: TableAccess) -> None:
    playing.go_on_without(access, SeenForm(request.POST).revision)


@table_action()
def put_away(request: HttpRequest, access: TableAccess) -> None:
    playing.require_lead(access)
    playing.put_away(access, SeenForm(request.POST).revision)


@table_action()
def undo(request: HttpRequest, access: TableAccess) -> None:
    playing.undo(access, SeenForm(request.POST).revision)


@table_action(gm=True)
def improvise(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    offers.check(step_forms.offers(access.campaign), command)
    improvising.show(access, command)
