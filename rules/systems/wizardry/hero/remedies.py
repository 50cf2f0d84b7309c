"""Helpful spells and supplies, used on the party in camp."""

from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.stored import Character
from rules.systems.wizardry.figures import Deed
from rules.systems.wizardry.hero import camp
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import Fettle, fettle


def _remedy(hero: Hero, it: Fettle, deed: Deed) -> Remedy:
    note = f"{deed.cost} mp" if deed.kind == "spell" else f"{hero.left(deed.id)} left"
    spent = with_play(hero.character, camp.paid_for(hero, it, deed))
    return Remedy(deed.key, deed.name, note, spent, EVERYONE if deed.art.aim == "party" else 1)


def remedies(hero: Hero) -> tuple[Remedy, ...]:
    if not (it := fettle(hero)):
        return ()
    return tuple(
        _remedy(hero, it, deed)
        for deed in it.block.deeds
        if deed.art.aim in ("ally", "party", "fallen") and deed.cost <= it.mp
        if deed.kind == "spell" or (deed.kind == "supply" and hero.left(deed.id))
    )


def treated(hero: Hero, giver: Hero, key: str) -> Character:
    it, healer = fettle(hero), fettle(giver)
    if not (it and healer):
        return hero.character
    deed = next(each for each in healer.block.deeds if each.key == key)
    if (deed.art.does == "revive") == bool(it.hp):
        return hero.character
    return with_play(hero.character, camp.received(hero, hero.play, it, deed, healer))
