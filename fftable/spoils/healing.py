"""A hero's healing items and spells, used on others between battles."""

from collections.abc import Iterator
from dataclasses import replace

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils import stores
from fftable.web.writes import Notice, accepted
from rules.core import healing
from rules.core.actions import Action, Choice, Command
from rules.core.log import LogLine
from rules.dice import TableDice


def patients(access: TableAccess) -> tuple[Choice, ...]:
    heroes = (it.hero for it in access.party_members if not it.hero.sheet.lacks)
    return tuple(
        Choice(
            it.code,
            str(it),
            healing.health(it.sheet),
            f"{it} is in a battle." if it.in_battle else "",
        )
        for it in heroes
    )


def offers(hero: Hero, party: tuple[Choice, ...], draft: Command | None = None) -> Iterator[Action]:
    if not (hero.in_battle or hero.sheet.lacks):
        own = draft if draft and draft.who == hero.code else None
        yield from healing.offers(hero.game, hero.character, party, own)


def perform(campaign: Campaign, hero: Hero, command: Command, dice: TableDice) -> Notice:
    heroes = {code: stores.locked_hero(campaign, code) for code in command.many("patients")}
    heroes[hero.code] = hero
    party = {code: each.character for code, each in heroes.items()}
    changed, news = accepted(healing.treat(hero.game, party, replace(command, who=hero.code), dice))
    for code, character in changed.items():
        heroes[code].become(character).save()
    log.write(campaign, [LogLine(news, True, "good")], typed=dice.used)
    return Notice(f"{news} {dice.unneeded}".strip())
