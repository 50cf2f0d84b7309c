"""What a hero brings to a battle, apart from the stock of spells."""

from collections.abc import Iterator
from dataclasses import replace

from rules.systems.ffviii.hero.hero import Hero
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.schema import Art, Guardian, Limit, Traits
from rules.systems.ffviii.terms import Attribute, Menu

BARE_HANDS = 2


def weapon(hero: Hero) -> Move:
    item = hero.gear.get("weapon")
    if not (item and item.art and item.skill):
        art = Art(roll="physical", power=BARE_HANDS)
        return Move(
            "bare-hands", "Bare Hands", Menu.ATTACK, art, "martial-arts", Attribute.STRENGTH
        )
    attribute = hero.library.skills[item.skill].attribute
    return Move(item.id, item.name, Menu.ATTACK, item.art, item.skill, attribute)


def summons(it: Guardian) -> Move:
    return Move(it.id, it.name, Menu.GF, it.art, "summoning", Attribute.SPIRIT, uses=1)


def limit_break(hero: Hero, it: Limit) -> Move:
    if it.art.roll != "physical":
        return Move(it.id, it.name, Menu.LIMIT, it.art, uses=it.uses)
    armed = weapon(hero)
    changes = {"power": it.art.power + armed.art.power, "ranged": it.art.ranged or armed.art.ranged}
    art = it.art.model_copy(update=changes)
    return replace(armed, id=it.id, name=it.name, menu=Menu.LIMIT, art=art, uses=it.uses)


def consumables(hero: Hero) -> Iterator[Move]:
    for it in hero.pack:
        if it.kind == "consumable" and it.art:
            yield Move(it.id, it.name, Menu.ITEM, it.art, uses=hero.choices.equipment[it.id])


def moves(hero: Hero) -> tuple[Move, ...]:
    called = [summons(hero.guardian)] if hero.guardian else []
    last = [limit_break(hero, hero.limit)] if hero.limit else []
    return weapon(hero), *called, *consumables(hero), *last


def traits(hero: Hero) -> Traits:
    worn = [item.traits for item in hero.gear.values()]
    return Traits(
        weak=tuple(each for it in worn for each in it.weak),
        resists=tuple(each for it in worn for each in it.resists),
        immune=tuple(each for it in worn for each in it.immune),
        flying=any(it.flying for it in worn),
    )
