"""The end of a battle, won or not: first as it stands, then with what the GM has handed out."""

from dataclasses import dataclass

from fftable.campaigns import downtime
from fftable.campaigns.access import TableAccess
from fftable.characters.models import Hero
from fftable.encounters import aftermath
from fftable.encounters.battles import BattleStep
from fftable.spoils import handout, results
from fftable.spoils.summary import Ending, Summary
from fftable.table.screen import Forms, Panel, Screen
from rules.art import Figure
from rules.core.character.sheet import Gauge


@dataclass(frozen=True)
class Veteran:
    """A hero after the battle. `level` is one that they have just reached."""

    name: str
    figure: Figure
    health: Gauge | None
    fallen: str
    prizes: tuple[str, ...] = ()
    level: int = 0

    @property
    def hurt(self) -> bool:
        return bool(self.health and self.health.value < (self.health.most or 0))


@dataclass(frozen=True)
class Rewards:
    """With a new `key`, the form is drawn afresh and forgets what was typed."""

    key: str
    coin: str
    form: handout.Form


@dataclass(frozen=True)
class Afterwards:
    """`stash` is what went to the stash. The `rests` are the GM's to call."""

    backdrop: str
    stash: tuple[str, ...]
    resting: str
    rests: Forms | None


@dataclass(frozen=True)
class Victory(Panel):
    """It has a `summary` until the GM finishes the battle, and `afterwards` from then on."""

    NAME = "victory"
    ending: Ending
    headline: str
    beaten: str
    heroes: list[Veteran]
    summary: Summary | None = None
    rewards: Rewards | None = None
    afterwards: Afterwards | None = None
    # Where the app is the GM, any player finishes it.
    by_app: bool = False


def _veteran(hero: Hero, share: results.Share | None = None) -> Veteran:
    glance, reached = hero.sheet.at_a_glance, results.level_reached(hero)
    return Veteran(
        str(hero),
        glance.figure,
        next(iter(hero.sheet.gauges), None),
        hero.game.inventory.belongings(hero.character).fallen,
        share.prizes if share else (),
        reached if share and reached > share.level else 0,
    )


def panel(access: TableAccess, step: BattleStep, screen: Screen) -> Victory | None:
    if not step.state.over:
        return None
    summary, fought = aftermath.summary(access, step), step.state.heroes
    heroes = [_veteran(each.hero) for each in access.party_members if each.hero.code in fought]
    rewards = _rewards(access, step, screen) if access.is_gm else None
    return Victory(
        summary.ending,
        summary.result,
        summary.beaten,
        heroes,
        summary,
        rewards,
        by_app=bool(access.app) and not screen.read_only,
    )


def _rewards(access: TableAccess, step: BattleStep, screen: Screen) -> Rewards:
    form = handout.form(access.campaign, aftermath.spoils(access, step), screen.draft)
    return Rewards(step.revision(access), access.campaign.game.COIN, form)


def afterwards(access: TableAccess, screen: Screen) -> Victory | None:
    if not (found := aftermath.last_result(access.campaign)):
        return None
    result, backdrop = found
    shares, clock = {it.code: it for it in result.shares}, downtime.clock_of(access.campaign)
    party = access.heroes
    after = Afterwards(
        backdrop,
        shares[results.STASH].prizes,
        clock.resting.name if clock.resting else "",
        Forms("clock", screen.offers(downtime.rests(access)), str(clock)) if access.is_gm else None,
    )
    heroes = [_veteran(hero, shares[hero.code]) for hero in party if hero.code in shares]
    return Victory(result.ending, result.headline, result.beaten, heroes, afterwards=after)
