"""Gil and items given and given up, and bringing back the fallen."""

from collections.abc import Mapping

from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Ware
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle
from rules.core.combat.bounty import bounty_of
from rules.core.content.packs import per_pack
from rules.systems.ffviii.cards import SHELVES
from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import hero_of
from rules.systems.ffviii.hero.suggestions import with_one_more
from rules.systems.ffviii.library import library

COIN = "gil"


@per_pack(8)
def wares() -> Mapping[str, Ware]:
    """Anything unused sells for its price."""
    found = library().items
    return {k: Ware(k, it.name, SHELVES[it.kind], it.price, it.price) for k, it in found.items()}


def account(character: Character) -> Account:
    return hero_of(character).account


def belongings(character: Character) -> Belongings:
    hero = hero_of(character)
    items = {it.id: hero.left(it.id) for it in hero.pack}
    return Belongings(hero.gil, items, "" if hero.unscored or hero.hp else "down")


def with_coin(character: Character, amount: int) -> Character:
    hero = hero_of(character)
    return hero.playing(gil=hero.play.gil + amount).character


def with_item(character: Character, key: str, *, gained: bool) -> Character | Refusal:
    """What is in use stays in use, though a gift be dearer."""
    hero = hero_of(character)
    if not gained:
        counts = hero.choices.equipment | {key: hero.choices.equipment[key] - 1}
        return hero.choosing(equipment={it: n for it, n in counts.items() if n}).character
    if reason := limits.room(hero, library().items[key]):
        return Refusal(reason)
    in_use = tuple(each.id for each in hero.gear.values())
    return with_one_more(hero, key).choosing(equipped=in_use).character


def revived(character: Character) -> Character:
    return hero_of(character).at_hp(1).character


def bounty(battle: Battle) -> int:
    return bounty_of(battle.beaten, library().monsters, 30)
