"""Switching a campaign's house rules."""

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.web.writes import Refused
from rules.core.actions import Command
from rules.core.house import Switch
from rules.core.levels import first_level
from rules.core.log import LogLine


def switch(campaign: Campaign, command: Command) -> str:
    """Returns what to tell the GM."""
    found = next((each for each in campaign.game.SWITCHES if each.key == command.action), None)
    if not found:
        raise Refused("That ruling cannot be switched.")
    values = command.many(found.key)
    if reason := found.field.objection(values):
        raise Refused(reason)
    before, house = campaign.house_rules, found.set(campaign.house_rules, values)
    if house == before:
        return "That is the rule already."
    campaign.house = house.as_json()
    campaign.save(update_fields=["house"])
    spoilt = follow(campaign, new_start=first_level(house) != first_level(before))
    news = _news(campaign, found)
    if campaign.party_members.filter(hero__in_battle=True).exists():
        news += " The battle on the table keeps the rules that it began with."
    log.write(campaign, [LogLine(news, public=True, tone="turn"), *spoilt])
    return " ".join((news, *(each.text for each in spoilt)))


def _news(campaign: Campaign, switch: Switch) -> str:
    return f"House rule. {switch.field.label}: {switch.words(campaign.house_rules)}."


def follow(campaign: Campaign, *, new_start: bool = False) -> list[LogLine]:
    """Give the heroes the campaign's rules and content. Returns word of those who no longer fit.

    Heroes in a battle follow when it is finished.
    """
    house, spoilt = campaign.house_rules, []
    for hero in locked_heroes(campaign).filter(in_battle=False):
        was_ready = not hero.sheet.problems
        if new_start and hero.began_at is None:
            hero.set_level(first_level(house) or hero.level)
        hero.follow(campaign)
        hero.save()
        if was_ready and hero.sheet.problems:
            spoilt.append(LogLine(f"{hero} now has a problem to fix.", public=True))
    return spoilt
