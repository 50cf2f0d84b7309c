"""A hero's healing items and spells, used on others between battles."""

from collections.abc import Iterator

from fftable.campaigns import log
from fftable.campaigns.access import Sitting
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils import stores
from fftable.web.writes import Refused
from rules.dice import RandomDice
from rules.shapes.actions import Action, Choice, Command, Field
from rules.shapes.events import Event
from rules.shapes.words import counted, listed


def patients(sitting: Sitting) -> tuple[Choice, ...]:
    heroes = (it.hero for it in sitting.places if not it.hero.sheet.lacks)
    return tuple(
        Choice(it.code, str(it), _state(it), f"{it} is in a battle." if it.in_battle else "")
        for it in heroes
    )


def _state(hero: Hero) -> str:
    health = hero.sheet.gauges[0]
    return f"{health.label} {health.value}/{health.most} {health.note}".strip()


def offers(hero: Hero, party: tuple[Choice, ...]) -> Iterator[Action]:
    game, character = hero.game, hero.character
    if hero.in_battle or hero.sheet.lacks or game.belongings(character).fallen:
        return
    if choices := tuple(Choice(it.key, it.name, it.note) for it in game.remedies(character)):
        which = Field("remedy", "With", "pick", choices, unknown="There is none of that left.")
        whom = Field("patients", "On", "pick", party, most=len(party))
        yield Action("heal", "Heal a companion", fields=(which, whom), button="Use it")


def perform(campaign: Campaign, hero: Hero, command: Command) -> None:
    """Nothing is spent unless it helps somebody."""
    game, giver, codes = hero.game, hero.character, command.many("patients")
    remedy = next(it for it in game.remedies(giver) if it.key == command.one("remedy"))
    if len(codes) > remedy.most:
        raise Refused(f"{remedy.name} is for {counted(remedy.most, 'companion')}.")
    hero.become(remedy.spent).save()
    helped = []
    for patient in [stores.locked_hero(campaign, code) for code in codes]:
        after = game.treated(patient.character, giver, remedy.key, RandomDice())
        if game.tidy(after) != game.tidy(patient.character):
            patient.become(after).save()
            helped.append(patient)
    if not helped:
        raise Refused(f"{remedy.name} would do nothing for them now.")
    words = listed(f"{each} ({_state(each)})" for each in helped)
    log.write(campaign, [Event(f"{hero} uses {remedy.name} on {words}.", True, "good")])
