"""Gil and items given and given up."""

from collections.abc import Mapping
from functools import partial

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Ware
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.systems.ffviii.cards import SHELVES
from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import hero_of
from rules.systems.ffviii.hero.suggestions import with_one_more
from rules.systems.ffviii.library import Library


class Inventory(game.Inventory):
    def __init__(self, library: Library) -> None:
        self.library = library
        self.hero = partial(hero_of, library)

    def wares(self) -> Mapping[str, Ware]:
        """Anything unused sells for its price."""
        found = self.library.items
        return {
            k: Ware(k, it.name, SHELVES[it.kind], it.price, it.price) for k, it in found.items()
        }

    def account(self, character: Character) -> Account:
        return self.hero(character).account

    def belongings(self, character: Character) -> Belongings:
        hero = self.hero(character)
        items = {it.id: hero.left(it.id) for it in hero.pack}
        return Belongings(hero.gil, items, "" if hero.unscored or hero.hp else "down")

    def with_coin(self, character: Character, amount: int) -> Character:
        hero = self.hero(character)
        return hero.playing(gil=hero.play.gil + amount).character

    def with_item(self, character: Character, key: str, *, gained: bool) -> Character | Refusal:
        """What is in use stays in use, even if the gift costs more."""
        hero = self.hero(character)
        if not gained:
            counts = hero.choices.equipment | {key: hero.choices.equipment[key] - 1}
            return hero.choosing(equipment={it: n for it, n in counts.items() if n}).character
        if reason := limits.room(hero, self.library.items[key]):
            return Refusal(reason)
        in_use = tuple(each.id for each in hero.gear.values())
        return with_one_more(hero, key).choosing(equipped=in_use).character
