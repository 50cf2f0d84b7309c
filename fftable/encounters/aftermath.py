"""A battle that is over: what it came to, and what there is to hand out."""

from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters.models import Step
from fftable.spoils import handout
from fftable.spoils.summary import Summary, summarise
from rules import systems
from rules.core.combat.battle import Battle
from rules.core.game import Game


def _game(campaign: Campaign, step: Step) -> Game:
    return systems.game(campaign.system, step.encounter.pack)


def spoils(access: TableAccess, step: Step) -> handout.Spoils:
    """A party that did not win has no time to search the field."""
    campaign = access.campaign
    battle = step.battle(campaign)
    coin = _game(campaign, step).combat.bounty(battle) if battle.report().won else 0
    heroes = [it.hero for it in access.places if it.hero.code in battle.heroes and not it.ally]
    return handout.Spoils(heroes, step.encounter.house_rules, battle.xp, coin)


def summary(access: TableAccess, last: Step) -> Summary:
    campaign = access.campaign
    battle, first = last.battle(campaign), last.encounter.steps.earliest("pk")
    entries = {code: _entry(campaign, code, first, last) for code in battle.heroes}
    party = {each.hero.code: each.hero.character for each in access.places}
    return summarise(_game(campaign, last), battle, entries, party)


def _entry(campaign: Campaign, code: str, early: Step, late: Step) -> Battle:
    """The battle as a hero came into it. A latecomer's step is found by halving."""
    if code in early.battle(campaign).heroes:
        return early.battle(campaign)
    steps = late.encounter.steps
    keys = list(steps.filter(pk__gt=early.pk, pk__lt=late.pk).order_by("pk").values_list("pk"))
    while keys:
        half = len(keys) // 2
        step = steps.get(pk=keys[half][0])
        if code in step.battle(campaign).heroes:
            late, keys = step, keys[:half]
        else:
            keys = keys[half + 1 :]
    return late.battle(campaign)
