"""The GM's changes to the whole party between battles, and undoing them."""

from functools import partial

from django.http import HttpRequest

from fftable.campaigns import downtime, log, rewards
from fftable.campaigns.access import TableAccess
from fftable.encounters import aftermath
from fftable.spoils import changes, consequences, handout, undoing
from fftable.table.forms import switched_on
from fftable.table.page import table_action
from fftable.web import offers
from fftable.web.forms import SeenForm
from fftable.web.writes import Notice, Refused, Stale
from rules.core.words import listed


@table_action(gm=True)
def clock(request: HttpRequest, access: TableAccess) -> None:
    campaign, command = access.campaign, offers.command_from(request.POST, access.viewer)
    if SeenForm(request.POST).revision != str(downtime.clock_of(campaign)):
        raise Stale("The clock has moved since you saw it, so nothing was done.")
    if access.has_fighters:
        raise Refused("The party cannot rest or wait during a battle.")
    offers.check(downtime.offers(access), command)
    label = downtime.words_for(campaign, command)
    changes.keep(
        campaign, label, changes.made(campaign, partial(downtime.perform, campaign, command))
    )


@table_action(gm=True)
def reward(request: HttpRequest, access: TableAccess) -> None:
    command, party = offers.command_from(request.POST, access.viewer), access.party_members
    for party_member in party:
        party_member.hero.require_free()
    offers.check(rewards.offers(access), command)
    who = listed(str(it.hero) for it in party if it.hero.code in command.many("heroes"))
    record = changes.made(access.campaign, partial(rewards.perform, access.campaign, command))
    changes.keep(access.campaign, f"the milestone for {who}", record)


@table_action(gm=True)
def hand_out(request: HttpRequest, access: TableAccess) -> Notice:
    return handout.between_battles(access, offers.command_from(request.POST, access.viewer))


@table_action(gm=True)
def consequence(request: HttpRequest, access: TableAccess) -> None:
    command = offers.command_from(request.POST, access.viewer)
    found = [each for each in consequences.owed(access) if str(each[0].pk) == command.who]
    if not found:
        raise Refused("That check has been dealt with.")
    call, heroes = found[0]
    offers.check((*consequences.at_once(call), *consequences.trackers(heroes)), command)
    consequences.apply(access, call, heroes, command)


@table_action(gm=True)
def general_store(request: HttpRequest, access: TableAccess) -> None:
    campaign, opening = access.campaign, switched_on(request.POST, "open")
    if campaign.general_store != opening:
        campaign.general_store = opening
        campaign.save(update_fields=["general_store"])
        opened = "is open: heroes can buy anything in the builder"
        log.announce(campaign, f"The general store {opened if opening else 'is closed'}.")


@table_action(gm=True)
def take_back(request: HttpRequest, access: TableAccess) -> None:
    campaign, command = access.campaign, offers.command_from(request.POST, access.viewer)
    offers.check(undoing.offers(campaign), command)
    if undoing.take_back(campaign.changes.get(code=command.one("change"))).has_prizes:
        aftermath.dismiss(campaign)
