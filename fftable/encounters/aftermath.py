"""A battle that is over: what it came to, and what there is to hand out."""

from bisect import bisect_left
from collections.abc import Mapping

from fftable.campaigns import downtime, log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.memory import facts
from fftable.spoils import handout, results
from fftable.spoils.summary import Summary, foes_seen, summarise
from rules import systems
from rules.adventures.drops import dropped
from rules.core import phrases
from rules.core.actions import Viewer
from rules.core.combat.battle import Battle
from rules.core.game import Game
from rules.dice import RandomDice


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
    # The same however often they are looked at, and after any undo.
    found = dropped(_game(campaign, step), battle, RandomDice(step.row.activity_id)).most_common()
    drops = tuple(each for each in found if each[0] in campaign.game.inventory.wares())
    return handout.Spoils(heroes, step.row.activity.house_rules, battle.xp, coin, drops=drops)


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


def note_facts(campaign: Campaign, last: BattleStep, told: Summary) -> None:
    """A great monster that comes alone goes by its name, as Ultros does."""
    rows = last.state.view(Viewer()).rows
    great = {it.name for it in rows if it.figure.size in ("large", "huge") and " " not in it.name}
    foes = foes_seen(last.state).items()
    named = [name if name in great else phrases.some(name, count) for name, count in foes]
    if named:
        facts.note(campaign, told.ending, phrases.few(named))
    for each in sorted(told.fortunes, key=lambda each: each.fallen, reverse=True):
        if each.fallen:
            facts.note(campaign, each.fallen, each.name)


def _moment(campaign: Campaign) -> str:
    return f"{campaign.session} {downtime.clock_of(campaign)}"


def keep_result(
    campaign: Campaign, last: BattleStep, told: Summary, before: Mapping[str, results.Holding]
) -> None:
    """`before` is what everyone held before the hand-out."""
    after, coin = results.holdings(campaign), campaign.game.COIN
    codes = (each for each in after if each in last.state.heroes or each == results.STASH)
    shares = tuple(results.share(each, before[each], after[each], coin) for each in codes)
    result = results.Result(told.ending, told.result, told.beaten, shares, _moment(campaign))
    dismiss(campaign)
    campaign.activities.filter(pk=last.row.activity_id).update(result=result.written())


def last_result(campaign: Campaign) -> tuple[results.Result, str] | None:
    """With its backdrop. Once time has passed or the session has changed, it is old news."""
    row = campaign.activities.exclude(result="").values_list("result", "backdrop").first()
    if row and (result := results.read(row[0])).moment == _moment(campaign):
        return result, row[1]
    return None


def dismiss(campaign: Campaign) -> None:
    if campaign.activities.exclude(result="").update(result=""):
        log.wake(campaign)
