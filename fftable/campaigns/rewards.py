"""Experience points and milestones, whichever the table uses."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from fftable.campaigns import log
from fftable.campaigns.access import Sitting
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from rules.shapes import levels
from rules.shapes.actions import Action, Choice, Command, Field
from rules.shapes.events import Event
from rules.shapes.house import House
from rules.shapes.words import listed

_POINTS = Field("points", "XP each (a minus takes some back)", "number", (), -999_999, 999_999)


def offers(sitting: Sitting) -> Iterator[Action]:
    campaign, heroes = sitting.campaign, [each.hero for each in sitting.places]
    if any(each.in_battle for each in heroes):
        return
    counting = levels.counts_xp(campaign.game, campaign.house_rules)
    choices = tuple(
        Choice(it.code, str(it), f"level {it.level}", ticked=not (counting and it.place.ally))
        for it in heroes
        if not it.sheet.lacks and (counting or it.level < campaign.game.MAX_LEVEL)
    )
    who = Field("heroes", "Who", "pick", choices, most=len(choices))
    if choices and counting:
        yield Action("xp", "Hand out XP", fields=(_POINTS, who), button="Hand out")
    elif choices:
        yield Action("milestone", "Reach a milestone", fields=(who,), button="Each gains a level")


def perform(campaign: Campaign, command: Command) -> None:
    heroes = list(locked_heroes(campaign).filter(code__in=command.many("heroes")))
    if command.action == "xp":
        _award(campaign, heroes, command.number("points"))
        return
    for hero in heroes:
        began_at = hero.began_at or hero.level
        hero.set_level(hero.level + 1)
        hero.become(replace(hero.character, began_at=began_at)).save()
    news = listed(f"{hero} reaches level {hero.level}" for hero in heroes)
    log.announce(campaign, f"A milestone! {news}.", "good")


def share_out(campaign: Campaign, codes: Collection[str], points: int, house: House) -> None:
    """XP in equal shares for all of these but the allies, if `house` counts XP."""
    heroes = list(locked_heroes(campaign).filter(code__in=codes, place__ally=False))
    if heroes and points and levels.counts_xp(campaign.game, house):
        _award(campaign, heroes, points // len(heroes))


def _award(campaign: Campaign, heroes: list[Hero], points: int) -> None:
    for hero in heroes:
        after = levels.awarded(campaign.game, hero.character, points)
        hero.become(replace(after, began_at=hero.began_at or hero.level)).save()
    change = f"{'Taken from' if points < 0 else 'For'} {listed(map(str, heroes))}"
    apiece = " each" if len(heroes) > 1 else ""
    events = [Event(f"{change}: {abs(points):,} XP{apiece}.", True, "good")]
    events += (Event(f"{it} has earned a level.", True, "good") for it in heroes if _has_earned(it))
    log.write(campaign, events)


def _has_earned(hero: Hero) -> bool:
    game, character = hero.game, hero.character
    counting = levels.counts_xp(game, character.house)
    return counting and levels.earned_level(game, character) > hero.level


def fallen(sitting: Sitting) -> list[Hero]:
    """The heroes who are down or dead between battles, of those that the viewer answers for."""
    heroes = (it.hero for it in sitting.places if not it.hero.in_battle)
    own = (it for it in heroes if sitting.is_gm or it.owner_id == sitting.seat.user_id)
    return [hero for hero in own if hero.game.belongings(hero.character).fallen]


def rising(sitting: Sitting) -> list[Hero]:
    """The viewer's own heroes who have a level to take, or the choices of one still to make."""
    own = (it.hero for it in sitting.places if it.hero.code in sitting.viewer.heroes)
    return [
        hero
        for hero in own
        if not hero.in_battle
        and (_has_earned(hero) or (hero.level > (hero.began_at or hero.level) and hero.sheet.todo))
    ]
