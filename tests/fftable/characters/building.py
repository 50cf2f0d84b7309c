"""Heroes of any game, and short ways through the builder."""

from functools import cache

from fftable.characters.creating import create_hero
from rules import systems
from rules.core.character.stored import Character
from rules.dice import RandomDice
from tests.fftable.tables import Table, fresh, pick

# In each game, a class that casts spells, and another.
CLASSES = {
    "ffd20": ("black-mage", "white-mage"),
    "destiny": ("sorcerer", "thief"),
    "wizardry": ("mage", "fighter"),
    "ffviii": tuple(each.entry.id for each in systems.game("ffviii").content()["classes"][:2]),
}


@cache
def ready(system, level=1):
    draft = Character(system, "Ada", level, {"class": CLASSES[system][0]})
    return systems.game(system).builder.recommend(draft, RandomDice(0))


def attempt(player, hero, code, text="", **more):
    return pick(player, hero, code, str(text), step="level-up", **more)


def do(player, hero, *codes):
    """Picks that must succeed. A code may be followed by a space and its text."""
    for each in codes:
        page = attempt(player, hero, *each.split(" ", 1))
        assert page.status == 200, (each, page)
    return page


def finished(player, system, level=1):
    hero = create_hero(player.user, ready(system, level))
    pick(player, hero, "@finish", step="finish")
    return fresh(hero)


def seated(system, level=1):
    """A table of that game, and a finished hero of Ann's at it."""
    table = Table()
    table.campaign.party_members.all().delete()
    table.campaign.system = system
    table.campaign.save()
    hero = finished(table.ann, system, level)
    table.campaign.party_members.create(hero=hero)
    return table, hero


def other_class(hero):
    return f"class:{CLASSES[hero.system][1]}"


def hit_points(hero):
    gauge = fresh(hero).sheet.gauges[0]
    return gauge.value, gauge.most


def coin(hero):
    hero = fresh(hero)
    return hero.game.inventory.belongings(hero.character).coin
