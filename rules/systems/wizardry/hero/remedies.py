"""Helpful spells and supplies, used on the party in camp."""

from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.stored import Character
from rules.systems.wizardry.hero import camp
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import HeroStatus, status_of
from rules.systems.wizardry.profiles import Ability


def _remedy(hero: Hero, it: HeroStatus, ability: Ability) -> Remedy:
    note = (
        f"{ability.rules.cost} mp"
        if ability.rules.kind == "spell"
        else f"{hero.left(ability.rules.id)} left"
    )
    spent = with_play(hero.character, camp.paid_for(hero, it, ability))
    return Remedy(
        ability.key, ability.name, note, spent, EVERYONE if ability.art.aim == "party" else 1
    )


def remedies(hero: Hero) -> tuple[Remedy, ...]:
    if not (it := status_of(hero)):
        return ()
    return tuple(
        _remedy(hero, it, ability)
        for ability in it.abilities.values()
        if ability.art.aim in ("ally", "party", "fallen") and ability.rules.cost <= it.mp
        if ability.rules.kind == "spell"
        or (ability.rules.kind == "supply" and hero.left(ability.rules.id))
    )


def treated(hero: Hero, giver: Hero, key: str) -> Character:
    it, healer = status_of(hero), status_of(giver)
    if not (it and healer):
        return hero.character
    ability = healer.abilities[key]
    if (ability.art.does == "revive") == bool(it.hp):
        return hero.character
    return with_play(hero.character, camp.received(hero, hero.play, it, ability))
