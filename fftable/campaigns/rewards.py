"""Experience points and milestones, whichever the table uses."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Consent, Hero
from rules.core import levels
from rules.core.actions import Action, Choice, Command, Field
from rules.core.words import listed

# Of a whole party, in a line of news.
_MOST_NAMED = 4


def offers(access: TableAccess) -> Iterator[Action]:
    """XP has no form here, since it is handed out with money and loot."""
    campaign, heroes = access.campaign, access.heroes
    game = campaign.game
    if any(each.in_battle for each in heroes) or levels.counts_xp(game, campaign.house_rules):
        return
    able = (it for it in heroes if not it.sheet.lacks and it.level < game.MAX_LEVEL)
    if choices := tuple(Choice(it.code, str(it), f"level {it.level}", ticked=True) for it in able):
        who = Field("heroes", "Who", "pick", choices, most=len(choices))
        yield Action("milestone", "Reach a milestone", fields=(who,), button="Each gains a level")


def perform(campaign: Campaign, command: Command) -> None:
    named = locked_heroes(campaign).filter(code__in=command.many("heroes"))
    heroes = list(named.filter(level__lt=campaign.game.MAX_LEVEL))
    for hero in heroes:
        hero.become(replace(hero.character, began_at=hero.starting_level))
        hero.set_level(hero.level + 1)
        hero.save()
    news = listed(f"{hero} reaches level {hero.level}" for hero in heroes)
    log.announce(campaign, f"A milestone! {news}.", "good")


def share_out(campaign: Campaign, codes: Collection[str], total: int) -> list[str]:
    """XP in equal shares, of which any remainder is dropped. Returns what to tell the table.

    A negative total takes some back, though never what a hero's level stands for.
    """
    heroes = list(locked_heroes(campaign).filter(code__in=codes))
    if not (heroes and total):
        return []
    game, share = campaign.game, abs(total) // len(heroes)
    by_amount: dict[int, list[str]] = {}
    for hero in heroes:
        after = levels.awarded(game, hero.character, share if total > 0 else -share)
        amount = levels.experience(game, after) - levels.experience(game, hero.character)
        by_amount.setdefault(abs(amount), []).append(str(hero))
        hero.become(replace(after, began_at=hero.starting_level)).save()
    change = "For" if total > 0 else "Taken from"
    news = [
        f"{change} {named(campaign, names)}: {amount:,} XP{' each' if names[1:] else ''}."
        for amount, names in by_amount.items()
    ]
    if risen := [str(it) for it in heroes if total > 0 and _has_earned(it)]:
        who = named(campaign, risen, everyone="Everyone")
        have = "have" if risen[1:] and who == listed(risen) else "has"
        news.append(f"{who} {have} earned a level.")
    return news


def named(campaign: Campaign, names: Sequence[str], everyone: str = "everyone") -> str:
    whole = len(names) > _MOST_NAMED and len(names) == campaign.party_members.count()
    return everyone if whole else listed(names)


def _has_earned(hero: Hero) -> bool:
    game, character = hero.game, hero.character
    counting = levels.counts_xp(game, character.house)
    return counting and levels.earned_level(game, character) > hero.level


def fallen(access: TableAccess) -> list[Hero]:
    """The heroes who are down or dead between battles, of those that the viewer answers for."""
    heroes = (it.hero for it in access.party_members if not it.hero.in_battle)
    own = (it for it in heroes if access.is_gm or it.owner_id == access.membership.user_id)
    return [hero for hero in own if hero.game.inventory.belongings(hero.character).fallen]


def consents(access: TableAccess) -> list[Hero]:
    """The heroes whose players have asked for the GM's consent or have it, or the viewer's own."""
    heroes = (
        it.hero for it in access.party_members if it.hero.consent in (Consent.ASKED, Consent.GIVEN)
    )
    return [hero for hero in heroes if access.is_gm or hero.owner_id == access.membership.user_id]


def to_level(access: TableAccess) -> list[Hero]:
    """The viewer's own heroes who have a level to take, or the choices of one still to make."""
    played = (it for it in access.party_members if it.hero.code in access.viewer.heroes)
    own = (it.hero for it in played if not it.is_lent_to(access.membership))
    return [
        hero
        for hero in own
        if not hero.in_battle
        and (_has_earned(hero) or (hero.level > hero.starting_level and hero.sheet.todo))
    ]
