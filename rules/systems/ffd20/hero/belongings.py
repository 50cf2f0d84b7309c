"""Gil and items given and given up, and bringing back the fallen."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Fallen, Ware
from rules.core.character.heroes import with_choices
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle
from rules.core.content.packs import per_pack
from rules.systems.ffd20 import cards
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import limits, numbers, shop
from rules.systems.ffd20.hero.choices import MAX_HOLDINGS, Holding, with_vitals
from rules.systems.ffd20.hero.hero import Hero, Owned, hero_of
from rules.systems.ffd20.library import library

COIN = "gil"


def _key(owned: Owned) -> str:
    raised = owned.plus != owned.item.enhancement
    return f"{owned.item.id}{owned.plus:+}" if raised else owned.item.id


@per_pack(8)
def wares() -> Mapping[str, Ware]:
    """Each item, and each enchantment of it. The shop takes anything back for its price."""
    found = {}
    for item in library().items.values():
        raised = (it for it in ENHANCEMENT_PRICES if it > item.enhancement and item.enchantable)
        for plus in (0, *raised):
            it = Owned(0, item, Holding(item=item.id, enhancement=plus))
            found[_key(it)] = Ware(item.id, it.name, cards.shelf(item), it.price, it.price)
    return found


def account(character: Character) -> Account:
    return hero_of(character).account


def belongings(character: Character) -> Belongings:
    hero, items = hero_of(character), Counter[str]()
    for each in hero.owned:
        items[_key(each)] += each.left
    return Belongings(hero.gil, {it: n for it, n in items.items() if it in wares()}, _fallen(hero))


def _fallen(hero: Hero) -> Fallen:
    if hero.play.dead:
        return "dead"
    return "down" if hero.job and hero.scored and numbers.vitals(hero).down else ""


def with_coin(character: Character, amount: int) -> Character:
    play = hero_of(character).play
    return replace(character, play=play.but(gil=play.gil + amount).as_json())


def with_item(character: Character, key: str, *, gained: bool) -> Character | Refusal:
    hero = hero_of(character)
    if gained:
        pack = _given(hero, key)
    else:
        pack = shop.sell(hero, max(each.at for each in hero.owned if _key(each) == key))
    if isinstance(pack, Refusal):
        return pack
    return with_choices(character, hero.choices.but(equipment=pack))


def _given(hero: Hero, key: str) -> shop.Pack | Refusal:
    """Last in the pack, so it displaces nothing, and stowed if the hero cannot use it."""
    item = library().items[wares()[key].entry]
    plus = int(key.removeprefix(item.id) or 0)
    if item.consumable:
        hero = shop.accounting_for(hero, item)
    pack = hero.choices.equipment
    if not plus and (at := limits.stack_for(hero, item)) is not None:
        return (*pack[:at], pack[at].but(quantity=pack[at].quantity + 1), *pack[at + 1 :])
    if len(pack) >= MAX_HOLDINGS:
        return Refusal(f"A hero can carry {MAX_HOLDINGS} different things.")
    usable = hero.proficient(item) and hero.aligned_for(item)
    return (*pack, Holding(item=item.id, enhancement=plus, stowed=not usable))


def revived(character: Character) -> Character:
    return with_vitals(character, numbers.vitals(hero_of(character)).revived(1))


def bounty(battle: Battle) -> int:
    """Half the XP, which goes by level and rank, keeps a purse near a new hero's."""
    return battle.xp // 2
