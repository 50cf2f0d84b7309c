"""Whatever borrows a weapon says which. FFd20's are in its own `test_gear.py`."""

from rules import systems
from tests.rules.destiny.hero import drafts as destiny
from tests.rules.ffviii import heroes as ffviii
from tests.rules.wizardry import heroes as wizardry


def tags(character, name):
    sections = systems.game(character.system).sheet(character).sections
    return {
        tag for each in sections for card in each.cards if card.name == name for tag in card.tags
    }


def test_a_destiny_technique_names_the_first_weapon():
    hero = destiny.picked(destiny.hero(level=10), "way:warrior-oathkeeper")
    assert "With Bare hands" in tags(hero, "Oathkeeper")
    assert "With Bronze Sword" in tags(destiny.picked(hero, "buy:bronze-sword"), "Oathkeeper")


def test_a_wizardry_talent_names_the_first_weapon():
    assert "With Flail" in tags(wizardry.plain(equipment=["flail", "sword"]), "Sweep")


def test_wizardry_armour_that_the_class_cannot_wear_says_so():
    mage = wizardry.plain("mage", equipment=["breastplate"])
    assert "In use, but too heavy for the class" in tags(mage, "Breastplate")


def test_an_ffviii_limit_break_names_the_weapon():
    hero = ffviii.after(ffviii.plain(limit="trigger-storm"), "buy:cadet-gunblade")
    assert "With Cadet Gunblade" in tags(hero, "Trigger Storm")


def test_an_ffviii_weapon_says_that_its_skill_has_no_rank():
    hero = ffviii.after(ffviii.plain(), "buy:cadet-gunblade")
    assert "No rank in Gunblade" in tags(hero, "Cadet Gunblade")
    assert "No rank in Gunblade" not in tags(
        ffviii.after(hero, "skill:gunblade:1"), "Cadet Gunblade"
    )
