"""Healing spells and items, used on the party between battles."""

from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.stored import Character
from rules.dice import Dice
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.hero import spending
from rules.systems.ffviii.hero.hero import Hero, hero_of


def _held(hero: Hero) -> dict[str, tuple[Deed, int]]:
    held = (*spending.spells_of(hero), *spending.items_of(hero))
    healing = ((it, left) for it, left in held if left and any(spending.healing_of(hero, it)))
    return {f"{it.menu}:{it.id}": (it, left) for it, left in healing if it.art.aim != "self"}


def remedies(character: Character) -> tuple[Remedy, ...]:
    hero = hero_of(character)
    return tuple(
        Remedy(
            key,
            deed.name,
            f"{left} left",
            spending.without_one(hero, deed).character,
            EVERYONE if deed.art.aim == "allies" else 1,
        )
        for key, (deed, left) in ({} if hero.unscored else _held(hero)).items()
    )


def treated(patient: Character, giver: Character, key: str, dice: Dice) -> Character:
    hero, healer = hero_of(patient), hero_of(giver)
    points, share = spending.healing_of(healer, _held(healer)[key][0])
    if hero.hp:
        return hero.at_hp(hero.hp + points).character
    return hero.at_hp(max(hero.most_hp * share // 100, 1)).character if share else patient
