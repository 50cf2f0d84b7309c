"""Gil and items given and given up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Fallen, Ware
from rules.core.character.heroes import with_choices
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.systems.ffd20 import cards
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import limits, numbers, shop
from rules.systems.ffd20.hero.choices import MAX_HOLDINGS, Holding
from rules.systems.ffd20.hero.hero import Hero, Owned, hero_of
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.heroes import Item


class Inventory(game.Inventory):
    def __init__(self, library: Library) -> None:
        self.library = library

    def wares(self) -> Mapping[str, Ware]:
        return self._wares

    @cached_property
    def _wares(self) -> dict[str, Ware]:
        """Each item, and each enchantment of it. The shop takes anything back for its price."""
        found = {}
        for item in self.library.items.values():
            raised = (it for it in ENHANCEMENT_PRICES if it > item.enhancement and item.enchantable)
            for plus in (0, *raised):
                it = Owned(0, item, Holding(item=item.id, enhancement=plus))
                found[key_of(it)] = Ware(item.id, it.name, cards.shelf(item), it.price, it.price)
        return found

    def account(self, character: Character) -> Account:
        return hero_of(character, self.library).account

    def belongings(self, character: Character) -> Belongings:
        hero, items = hero_of(character, self.library), Counter[str]()
        for each in hero.owned:
            items[key_of(each)] += each.left
        known = {key: count for key, count in items.items() if key in self._wares}
        return Belongings(hero.gil, known, _fallen(hero))

    def with_coin(self, character: Character, amount: int) -> Character:
        play = hero_of(character, self.library).play
        return replace(character, play=play.but(gil=play.gil + amount).as_json())

    def with_item(self, character: Character, key: str, *, gained: bool) -> Character | Refusal:
        hero = hero_of(character, self.library)
        if gained:
            item = self.library.items[self._wares[key].entry]
            pack = _given(hero, item, int(key.removeprefix(item.id) or 0))
        else:
            pack = shop.sell(hero, max(each.at for each in hero.owned if key_of(each) == key))
        if isinstance(pack, Refusal):
            return pack
        return with_choices(character, hero.choices.but(equipment=pack))


def key_of(owned: Owned) -> str:
    raised = owned.plus != owned.item.enhancement
    return f"{owned.item.id}{owned.plus:+}" if raised else owned.item.id


def _fallen(hero: Hero) -> Fallen:
    if hero.play.dead:
        return "dead"
    return "down" if hero.job and hero.scored and numbers.vitals(hero).down else ""


def _given(hero: Hero, item: Item, plus: int) -> shop.Pack | Refusal:
    """Last in the pack, so it displaces nothing, and stowed if the hero cannot use it."""
    if item.consumable:
        hero = shop.accounting_for(hero, item)
    pack = hero.choices.equipment
    if not plus and (at := limits.stack_for(hero, item)) is not None:
        return (*pack[:at], pack[at].but(quantity=pack[at].quantity + 1), *pack[at + 1 :])
    if len(pack) >= MAX_HOLDINGS:
        return Refusal(f"A hero can carry {MAX_HOLDINGS} different things.")
    usable = hero.proficient(item) and hero.aligned_for(item)
    return (*pack, Holding(item=item.id, enhancement=plus, stowed=not usable))
