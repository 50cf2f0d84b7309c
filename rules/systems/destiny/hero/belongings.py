"""Gil and items given and given up, and bringing back the fallen."""

from collections.abc import Mapping

from rules.core.actions import Refusal
from rules.core.character.belongings import Belongings, Fallen, Ware
from rules.core.character.heroes import with_choices
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.purse import Account
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle
from rules.core.combat.bounty import bounty_of
from rules.core.content.packs import per_pack
from rules.systems.destiny.cards import SHELVES
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.library import library

COIN = "gil"


@per_pack(8)
def wares() -> Mapping[str, Ware]:
    """The shop takes anything back for its price."""
    items = library().items.values()
    return {it.id: Ware(it.id, it.name, SHELVES[it.kind], it.price, it.price) for it in items}


def account(character: Character) -> Account:
    return hero_of(character).account


def belongings(character: Character) -> Belongings:
    hero = hero_of(character)
    items = {key: hero.left(key) for key in hero.owned if hero.left(key)}
    return Belongings(hero.gil, items, _fallen(hero))


def _fallen(hero: Hero) -> Fallen:
    if hero.play.dead:
        return "dead"
    return "down" if hero.job and not sheet(hero.character).gauges[0].value else ""


def with_coin(character: Character, amount: int) -> Character:
    return with_play(character, gil=hero_of(character).play.gil + amount)


def with_item(character: Character, key: str, *, gained: bool) -> Character | Refusal:
    """The empties go, to make room. A gift comes last, so it displaces nothing."""
    hero = hero_of(without_empties(hero_of(character)))
    pack = list(reversed(hero.choices.equipment))
    if not gained:
        pack.remove(key)
    elif len(pack) >= MAX_ITEMS:
        return Refusal(f"A hero can carry {MAX_ITEMS} things.")
    else:
        pack.insert(0, key)
    return with_choices(hero.character, hero.choices.but(equipment=tuple(reversed(pack))))


def without_empties(hero: Hero) -> Character:
    """Those of an item that is switched off stay, so that they are still empty on its return."""
    pack = list(reversed(hero.choices.equipment))
    for item in hero.empties:
        pack.remove(item.id)
    used = {key: count for key, count in hero.play.used.items() if key not in library().items}
    choices = hero.choices.but(equipment=tuple(reversed(pack)))
    return with_play(with_choices(hero.character, choices), used=used)


def revived(character: Character) -> Character:
    return with_play(character, dead=False, wounds=(sheet(character).gauges[0].most or 1) - 1)


def bounty(battle: Battle) -> int:
    return bounty_of(battle.beaten, library().monsters, 10)
