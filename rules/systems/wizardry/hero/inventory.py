"""Gold and items given and given up."""

from collections.abc import Mapping

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Ware
from rules.core.character.heroes import one_more, with_choices
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.systems.wizardry.cards import SHELVES
from rules.systems.wizardry.hero import limits
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import Hero, hero_of
from rules.systems.wizardry.hero.numbers import status_of
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Item


class WizardryInventory(game.Inventory):
    def __init__(self, library: Library) -> None:
        self.library = library

    def wares(self) -> Mapping[str, Ware]:
        """Everything sells for half."""
        return {
            key: Ware(key, it.name, SHELVES[it.kind], it.price, it.price // 2, it.stocked)
            for key, it in self.library.items.items()
        }

    def account(self, character: Character) -> Account:
        return hero_of(self.library, character).account

    def belongings(self, character: Character) -> Belongings:
        hero = hero_of(self.library, character)
        supplies = {it.id: hero.left(it.id) for it in hero.supplies if hero.left(it.id)}
        items, body = {it.id: 1 for it in hero.gear} | supplies, status_of(hero)
        return Belongings(hero.gold, items, "down" if body and not body.hp else "")

    def with_coin(self, character: Character, amount: int) -> Character:
        play = hero_of(self.library, character).play
        return with_play(character, play.but(gold=play.gold + amount))

    def with_item(self, character: Character, key: str, *, gained: bool) -> Character | Refusal:
        hero, item = hero_of(self.library, character), self.library.items[key]
        if reason := limits.room(hero, item) if gained else limits.parting(hero, item):
            return Refusal(reason)
        if gained:
            character = with_play(character, hero.play.but(gifts=one_more(hero.play.gifts, key)))
        if item.kind == "supply":
            bought = hero.bought(key) + (1 if gained else -1)
            return with_choices(character, hero.choices.stocked(key, bought))
        if gained:
            return _carrying(hero_of(self.library, character), item)
        rest = tuple(each for each in hero.choices.equipment if each != key)
        return with_choices(character, hero.choices.but(equipment=rest))


def _carrying(hero: Hero, item: Item) -> Character | Refusal:
    """Last in the pack, so that nothing in use is displaced."""
    pack = (*hero.choices.equipment, item.id)
    if len(pack) > MAX_ITEMS:
        return Refusal(f"A hero can carry {MAX_ITEMS} things.")
    after = with_choices(hero.character, hero.choices.but(equipment=pack))
    in_use = hero_of(hero.library, after).in_use
    if lost := [each.name for each in hero.in_use if each not in in_use]:
        return Refusal(f"It takes both hands, so {lost[0]} would have to go first.")
    return after
