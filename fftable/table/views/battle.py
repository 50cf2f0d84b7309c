"""What is done in a battle, on the session page."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.adventures import playing
from fftable.campaigns import samples
from fftable.campaigns.access import TableAccess
from fftable.campaigns.views.home import open_new_table
from fftable.encounters import aftermath, autoplay, running, together
from fftable.encounters.battles import BATTLES
from fftable.sheets.forms import GameForm
from fftable.table import commands
from fftable.table.battle import latecomers
from fftable.table.forms import switched_on
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.forms import SeenForm
from fftable.web.writes import Notice
from rules import systems
from rules.core.actions import Command


@table_action()
def act(request: HttpRequest, access: TableAccess) -> Notice:
    command = offers.command_from(request.POST, access.viewer)
    if command.action.startswith(together.PREFIX):
        together.roll(access, command.action)
        return Notice("")
    dice = offers.table_dice(request)
    ends_turn = access.is_gm and offers.ENDS_TURN in request.POST
    run = running.act_and_end_turn if ends_turn else running.act
    after = run(access, command, SeenForm(request.POST).revision, dice)
    commands.remember(request, command, after)
    return Notice(dice.unneeded)


@table_action()
def play(request: HttpRequest, access: TableAccess) -> None:
    who = offers.command_from(request.POST, access.viewer).who
    if not (access.is_gm or (access.app and who in access.viewer.heroes)):
        raise PermissionDenied("Only the GM can do that.")
    running.play_turn(access, who, SeenForm(request.POST).revision)


@table_action()
def carry_on(request: HttpRequest, access: TableAccess) -> None:
    autoplay.carry_on(access, SeenForm(request.POST).revision)


@table_action()
def go_on_without(request: HttpRequest, access: TableAccess) -> None:
    autoplay.go_on_without(access, SeenForm(request.POST).revision)


@table_action()
def give_up(request: HttpRequest, access: TableAccess) -> None:
    running.give_up(access, SeenForm(request.POST).revision)


@table_action(gm=True)
def switch_autoplay(request: HttpRequest, access: TableAccess) -> None:
    autoplay.switch(access, on=switched_on(request.POST, "autoplay", "on", "off"))


@table_action()
def undo(request: HttpRequest, access: TableAccess) -> None:
    playing.undo_in_battle(access, SeenForm(request.POST).revision)


@table_action(gm=True)
def bring_in(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    offers.check(latecomers(access, BATTLES.current(access).state), command)
    running.bring_in(access, command.many("heroes"))


@table_action()
def finish(request: HttpRequest, access: TableAccess) -> None:
    """Where the app is the GM, the rewards are as it suggests."""
    playing.require_lead(access)
    command = offers.command_from(request.POST, access.viewer) if access.is_gm else Command("")
    playing.finish_battle(access, command, SeenForm(request.POST).revision)


@table_action(gm=True)
def move_on(request: HttpRequest, access: TableAccess) -> None:
    aftermath.dismiss(access.campaign)


@require_POST
@login_required
def sample(request: HttpRequest) -> HttpResponse:
    def make() -> None:
        game = systems.game(GameForm(request.POST).valid()["system"])
        encounter = game.encounters()[0]
        gm = TableAccess(
            samples.table(user_or_404(request), "Sample table", game.KEY, encounter.level)
        )
        codes = [each.hero.code for each in gm.party_members]
        deployment = None if "mapless" in request.POST else encounter.deployment
        running.start(gm.campaign, codes, encounter.foes, encounter, deployment=deployment)

    return open_new_table(request, make)
