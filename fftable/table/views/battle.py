"""What is done in a battle, on the session page."""

from dataclasses import replace

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.campaigns import membership, party
from fftable.campaigns.access import TableAccess
from fftable.campaigns.views.home import open_new_table
from fftable.characters.creating import create_hero
from fftable.encounters import aftermath, autoplay, running
from fftable.encounters.battles import BATTLES
from fftable.sheets.forms import GameForm
from fftable.table import commands
from fftable.table.battle import latecomers
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.forms import SeenForm
from fftable.web.writes import Notice


@table_action()
def act(request: HttpRequest, access: TableAccess) -> Notice:
    command = offers.command_from(request.POST, access.viewer)
    dice = offers.table_dice(request)
    after = running.act(access, command, SeenForm(request.POST).revision, dice)
    commands.remember(request, command, after)
    return Notice(dice.unneeded)


@table_action(gm=True)
def play(request: HttpRequest, access: TableAccess) -> None:
    who = offers.command_from(request.POST, access.viewer).who
    running.play_turn(access, who, SeenForm(request.POST).revision)


@table_action()
def carry_on(request: HttpRequest, access: TableAccess) -> None:
    autoplay.carry_on(access, SeenForm(request.POST).revision)


@table_action(gm=True)
def switch_autoplay(request: HttpRequest, access: TableAccess) -> None:
    autoplay.switch(access, on=request.POST.get("autoplay") == "on")


@table_action(gm=True)
def undo(request: HttpRequest, access: TableAccess) -> None:
    BATTLES.undo(access, SeenForm(request.POST).revision)


@table_action(gm=True)
def bring_in(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    offers.check(latecomers(access, BATTLES.current(access).state), command)
    running.bring_in(access, command.many("heroes"))


@table_action(gm=True)
def finish(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    running.finish(access, command, SeenForm(request.POST).revision)


@table_action(gm=True)
def move_on(request: HttpRequest, access: TableAccess) -> None:
    aftermath.dismiss(access.campaign)


@require_POST
@login_required
def sample(request: HttpRequest) -> HttpResponse:
    def make() -> None:
        gm = user_or_404(request)
        campaign = membership.found(gm, "Sample table", GameForm(request.POST).valid()["system"])
        encounter = campaign.game.encounters()[0]
        ready = campaign.game.sample_party(encounter.level)
        heroes = [create_hero(gm, replace(each, began_at=each.level)) for each in ready]
        for hero in heroes:
            party.admit(campaign, hero, lent=True)
        running.start(campaign, [hero.code for hero in heroes], encounter.foes, encounter)

    return open_new_table(request, make)
