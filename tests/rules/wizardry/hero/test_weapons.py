"""Weapons have the rulebook's attributes and hands, and none is a trap to buy."""

from itertools import permutations

import pytest

from rules.systems.wizardry.terms import WEAPON_TYPES
from tests.rules.wizardry.heroes import plain, problems, values, wizardry

SCORES = {"str": 12, "dex": 14, "int": 16, "cun": 8}
STR, DEX, INT, CUN = 1, 2, 3, -1
ATTRIBUTES = dict.fromkeys(("sword", "blade", "flail", "spear", "rod", "bow"), (DEX, STR)) | {
    "battle-axe": (STR, STR),
    "staff": (DEX, INT),
    "crossbow": (CUN, INT),
    "bombs": (CUN, INT),
    "wand": (INT, INT),
    "daggers": (CUN, STR),
}
WEAPONS = [it for it in wizardry.library.items.values() if it.type]


@pytest.mark.parametrize(("key", "expected"), ATTRIBUTES.items())
def test_a_weapon_uses_its_own_attributes(key, expected):
    def numbers(scores):
        return values(plain(scores=scores, equipment=[key]), f"attack.{key}", f"damage.{key}")

    assert tuple(a - b for a, b in zip(numbers(SCORES), numbers({}), strict=True)) == expected


def test_six_weapons_leave_no_hand_for_a_shield():
    slung = {
        key
        for key in ATTRIBUTES
        if values(plain(equipment=[key, "buckler"]), "active_defense") < (4,)
    }
    assert slung == {"blade", "battle-axe", "staff", "bow", "crossbow", "bombs"}


def test_a_hero_with_bombs_and_a_shield_is_legal_and_is_told_that_it_is_slung():
    hero = plain(equipment=["bombs", "shield"])
    (pack,) = wizardry.sheet(hero).tabs["Pack"]
    assert problems(hero) == []
    assert pack.cards[1].tags[0].startswith("Slung, and gives nothing")


def merits(item):
    """More is better. Attributes are left out, so that no weapon is excused by them."""
    kind, art = WEAPON_TYPES[item.type], item.art
    found = {"die": kind.die, "range": kind.range, "hands": -kind.hands, "price": -item.price}
    found |= {"enchantment": item.enchantment, "free of curses": not item.cursed}
    found |= item.bonuses | item.maze | ({item.knack.does: 1} if item.knack else {})
    found["initiative"] = kind.initiative + item.bonuses.get("initiative", 0)
    if art:
        found |= {"skill": art.skill, "drains": art.drains}
        found |= dict.fromkeys(filter(None, (art.element, art.afflicts)), 1)
    return found


def test_no_weapon_is_simply_worse_than_one_that_costs_no_more():
    def outdone(ours, theirs):
        return all(ours.get(key, 0) <= theirs.get(key, 0) for key in ours | theirs)

    pairs = permutations(WEAPONS, 2)
    assert [(a.id, b.id) for a, b in pairs if outdone(merits(a), merits(b))] == []
