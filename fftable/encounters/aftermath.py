"""A battle that is over: what it came to, and what there is to hand out."""

from bisect import bisect_left

from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.spoils import handout
from fftable.spoils.summary import Summary, summarise
from rules import systems
from rules.core.combat.battle import Battle
from rules.core.game import Game


def _game(campaign: Campaign, step: BattleStep) -> Game:
    return systems.game(campaign.system, step.row.activity.pack)


def spoils(access: TableAccess, step: BattleStep) -> handout.Spoils:
    """A party that did not win has no time to search the field."""
    campaign = access.campaign
    battle = step.state
    coin = _game(campaign, step).combat.bounty(battle) if battle.report().won else 0
    heroes = [
        it.hero for it in access.party_members if it.hero.code in battle.heroes and not it.ally
    ]
    return handout.Spoils(heroes, step.row.activity.house_rules, battle.xp, coin)


def summary(access: TableAccess, last: BattleStep) -> Summary:
    campaign = access.campaign
    first = BATTLES.load(campaign, last.row.activity.steps.earliest("pk")).state
    entries = {
        code: first if code in first.heroes else _late_entry(campaign, code, last)
        for code in last.state.heroes
    }
    party = {each.hero.code: each.hero.character for each in access.party_members}
    return summarise(_game(campaign, last), last.state, entries, party)


def _late_entry(campaign: Campaign, code: str, last: BattleStep) -> Battle:
    """The battle as a latecomer came into it."""
    steps = last.row.activity.steps.order_by("pk")

    def battle(at: int) -> Battle:
        return BATTLES.load(campaign, steps[at]).state

    earlier = range(steps.count() - 1)
    return battle(bisect_left(earlier, True, key=lambda at: code in battle(at).heroes))
