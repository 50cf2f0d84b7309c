"""Gil and items, given and given up."""

from collections.abc import Mapping

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Fallen, Ware
from rules.core.character.heroes import with_choices
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.systems.destiny.cards import SHELVES
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.library import Library


class Inventory(game.Inventory):
    def __init__(self, library: Library) -> None:
        self.library = library

    def wares(self) -> Mapping[str, Ware]:
        """The shop takes anything back for its price."""
        items = self.library.items.values()
        return {it.id: Ware(it.id, it.name, SHELVES[it.kind], it.price, it.price) for it in items}

    def account(self, character: Character) -> Account:
        return hero_of(self.library, character).account

    def belongings(self, character: Character) -> Belongings:
        hero = hero_of(self.library, character)
        items = {key: hero.left(key) for key in hero.owned if hero.left(key)}
        return Belongings(hero.gil, items, _fallen(hero))

    def with_coin(self, character: Character, amount: int) -> Character:
        return with_play(character, gil=hero_of(self.library, character).play.gil + amount)

    def with_item(self, character: Character, key: str, *, gained: bool) -> Character | Refusal:
        """The empties go, to make room. A gift comes last, so it displaces nothing."""
        hero = without_empties(hero_of(self.library, character))
        pack = list(reversed(hero.choices.equipment))
        if not gained:
            pack.remove(key)
        elif len(pack) >= MAX_ITEMS:
            return Refusal(f"A hero can carry {MAX_ITEMS} things.")
        else:
            pack.insert(0, key)
        return with_choices(hero.character, hero.choices.but(equipment=tuple(reversed(pack))))


def _fallen(hero: Hero) -> Fallen:
    if hero.play.dead:
        return "dead"
    return "down" if hero.job and not sheet(hero).gauges[0].value else ""


def without_empties(hero: Hero) -> Hero:
    """Those of an item that is switched off stay, so that they are still empty on its return."""
    pack = list(reversed(hero.choices.equipment))
    for item in hero.empties:
        pack.remove(item.id)
    used = {key: count for key, count in hero.play.used.items() if key not in hero.library.items}
    choices = hero.choices.but(equipment=tuple(reversed(pack)))
    return hero.changed_to(with_play(with_choices(hero.character, choices), used=used))
