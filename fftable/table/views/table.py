"""The session page and what is done on it between battles."""

import time

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse

from fftable.accounts.access import user_or_404
from fftable.campaigns import (
    allies,
    calls,
    lending,
    log,
    party,
    roller,
    sessions,
    whispers,
)
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.characters import importing
from fftable.characters.creating import create_hero
from fftable.live import stream
from fftable.live.tickets import Ticket
from fftable.memory import recaps
from fftable.table import hints, talk
from fftable.table.forms import BuildForm, ChatForm, HeroForm, WhisperForm
from fftable.table.loading import Arrival
from fftable.table.page import render_table, table_action
from fftable.web import offers
from fftable.web.beforehand import beforehand
from fftable.web.forms import SeenForm
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Stale, attempt
from rules.core.character.stored import Character
from rules.core.levels import first_level
from rules.core.words import as_line
from rules.dice import TableDice
from rules.dice.notation import is_command


def table(request: HttpRequest, code: str) -> HttpResponse:
    arrival = Arrival(code)
    return render_table(request, arrival.watcher_or_404(user_or_404(request)))


def ticket(request: HttpRequest, code: str) -> HttpResponse:
    # Dated before the membership is read, so that a change of role in between voids it.
    issued, member = time.time(), table_access_or_404(request, code).membership
    given = Ticket(member.campaign_id, member.user_id, member.is_gm, issued)
    return JsonResponse({"url": stream.address(given)})


@table_action()
def chat(request: HttpRequest, access: TableAccess) -> None:
    sent = ChatForm(request.POST).valid()
    if is_command(sent["text"]):
        roller.make(access, as_line(sent["text"]), TableDice())
    else:
        talk.say(access, sent["text"], sent["speaker"])


@table_action()
def read_hints(request: HttpRequest, access: TableAccess) -> None:
    hints.mark_read(request, access)


@table_action()
def whisper(request: HttpRequest, access: TableAccess) -> None:
    sent = WhisperForm(request.POST).valid()
    whispers.send(access.membership, sent["hearer"], sent["whisper"])


@table_action(gm=True)
def session(request: HttpRequest, access: TableAccess) -> Notice | None:
    campaign, command = access.campaign, offers.command_from(request.POST, access.viewer)
    if SeenForm(request.POST).revision != str(campaign.session):
        raise Stale("A session has begun or ended since you saw this, so nothing was done.")
    current = sessions.current(campaign)
    offers.check(sessions.offers(current), command)
    sessions.perform(campaign, current, command)
    if not current:
        recaps.show_next(campaign)
    elif not campaign.session:
        recaps.put_away(campaign)
        return Notice("“Previously…” is among your tools, to edit before the next session.")
    return None


@table_action(gm=True)
def call(request: HttpRequest, access: TableAccess) -> Notice:
    command = offers.command_from(request.POST, access.viewer)
    dice = offers.table_dice(request)
    offers.check(calls.offers(access, command), command)
    calls.make(access, command, dice)
    return Notice(dice.unneeded)


@table_action()
def answer(request: HttpRequest, access: TableAccess) -> Notice:
    dice = offers.table_dice(request)
    calls.answer(access, offers.command_from(request.POST, access.viewer), dice)
    # On a phone the log is out of sight. Read back from it, the result keeps the GM's secrets.
    return Notice(dice.unneeded, lines=log.newest(access.membership) if is_htmx(request) else ())


@table_action()
def change_party(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    if command.action == "bring":
        party.check_game(access, command.one("hero"))
    offers.check(party.offers(access, list(access.campaign.memberships.all())), command)
    party.perform(access, command)


@table_action()
def lend(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    offers.check(
        lending.offers(access, list(access.campaign.memberships.select_related("user"))), command
    )
    lending.perform(access, command)


@table_action(gm=True)
def mark_ally(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    offers.check(allies.offers(access, list(access.campaign.memberships.all())), command)
    allies.perform(access, command)


def import_ally(request: HttpRequest, code: str) -> HttpResponse:
    table_access_or_404(request, code, gm=True)
    file = beforehand(lambda: importing.read(request))

    @table_action(gm=True)
    def admit(request: HttpRequest, access: TableAccess) -> Notice:
        party.admit(access.campaign, importing.store(file(), access.membership.user), ally=True)
        return importing.notice(file())

    return admit(request, code)


@table_action()
def claim(request: HttpRequest, access: TableAccess) -> None:
    party.claim(access, HeroForm(request.POST).valid()["hero"])


@transaction.atomic
def build_here(request: HttpRequest, code: str) -> HttpResponse:
    ally = BuildForm(request.POST).valid()["ally"]
    access = table_access_or_404(request, code, gm=ally, lock=True)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    campaign, user = access.campaign, access.membership.user
    draft = Character(campaign.system, level=first_level(campaign.house_rules) or 1)
    notice = attempt(request, lambda: party.admit(campaign, create_hero(user, draft), ally=ally))
    newest = None if notice.refused else user.heroes.last()
    return go_to(request, newest.builder_url() if newest else campaign.get_absolute_url(), notice)
