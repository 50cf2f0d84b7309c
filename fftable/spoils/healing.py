"""A hero's healing items and spells, used on others between battles."""

from collections.abc import Iterator, Sequence

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils import stores
from fftable.web.writes import Notice, Refused
from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.belongings import Remedy
from rules.core.log import LogLine
from rules.core.words import counted, listed
from rules.dice import TableDice, Wanted, under


def patients(access: TableAccess) -> tuple[Choice, ...]:
    heroes = (it.hero for it in access.party_members if not it.hero.sheet.lacks)
    return tuple(
        Choice(it.code, str(it), _state(it), f"{it} is in a battle." if it.in_battle else "")
        for it in heroes
    )


def _state(hero: Hero) -> str:
    health = hero.sheet.gauges[0]
    return f"{health.label} {health.value}/{health.most} {health.note}".strip()


def offers(hero: Hero, party: tuple[Choice, ...], draft: Command | None = None) -> Iterator[Action]:
    game, character = hero.game, hero.character
    if hero.in_battle or hero.sheet.lacks or game.inventory.belongings(character).fallen:
        return
    remedies = game.play.remedies(character)
    if choices := tuple(Choice(it.key, it.name, it.note) for it in remedies):
        which = Field("remedy", "With", "pick", choices, unknown="There is none of that left.")
        whom = Field("patients", "On", "pick", party, most=len(party))
        dice = _wanted(remedies, party, draft if draft and draft.who == hero.code else None)
        yield Action("heal", "Heal a companion", fields=(which, whom), button="Use it", dice=dice)


def _roll_name(remedy: Remedy, patient: str) -> str:
    return f"{remedy.name} for {patient}"


def _wanted(
    remedies: Sequence[Remedy], party: Sequence[Choice], draft: Command | None
) -> tuple[Wanted, ...]:
    """For what is ticked, or for everything until something is."""
    keys, codes = (draft.many(name) if draft else () for name in ("remedy", "patients"))
    return tuple(
        each
        for remedy in remedies
        for patient in party
        if (remedy.key in keys or not keys) and (patient.value in codes or not codes)
        for each in under(_roll_name(remedy, patient.label), remedy.dice)
    )


def perform(campaign: Campaign, hero: Hero, command: Command, dice: TableDice) -> Notice:
    """Nothing is spent unless it helps somebody."""
    game, giver, codes = hero.game, hero.character, command.many("patients")
    remedy = next(it for it in game.play.remedies(giver) if it.key == command.one("remedy"))
    if len(codes) > remedy.most:
        raise Refused(f"{remedy.name} is for {counted(remedy.most, 'companion')}.")
    hero.become(remedy.spent).save()
    helped = []
    for patient in [stores.locked_hero(campaign, code) for code in codes]:
        own = dice.named(_roll_name(remedy, str(patient)))
        after = game.play.treated(patient.character, giver, remedy.key, own)
        if game.tidy(after) != game.tidy(patient.character):
            patient.become(after).save()
            helped.append(patient)
        else:
            own.uncounted()
    if not helped:
        raise Refused(f"{remedy.name} would do nothing for them now.")
    words = listed(f"{each} ({_state(each)})" for each in helped)
    news = f"{hero} uses {remedy.name} on {words}."
    log.write(campaign, [LogLine(news, True, "good")], typed=dice.used)
    return Notice(f"{news} {dice.unneeded}".strip())
