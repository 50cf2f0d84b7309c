"""What is in use, and what the sheet says of it."""

from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import hero, picked, question, value


def tags(character, name):
    cards = (card for section in ffd20.sheet(character).sections for card in section.cards)
    return {tag for card in cards if card.name == name for tag in card.tags}


def test_a_shield_beside_a_greatsword_is_not_in_use_and_says_why():
    laden = hero(equipment=["greatsword", "heavy-shield"])
    reason = "Not in use: Greatsword takes both hands"
    assert reason in tags(laden, "Heavy shield")
    assert question(laden, "equipment", "pack").options[1].text.startswith(reason)


def test_a_shield_with_no_hand_for_it_gives_no_penalty():
    bare = hero(job="black-mage", equipment=["greatsword"])
    laden = hero(job="black-mage", equipment=["greatsword", "heavy-shield"])
    for key in ("skill.athletics", "attack.greatsword", "defense.reflex"):
        assert value(laden, key) == value(bare, key), key


def test_the_shield_counts_again_beside_a_one_handed_weapon():
    laden = hero(equipment=["greatsword", "longsword", "heavy-shield"])
    assert value(picked(laden, "use:1:longsword"), "defense.ac") == 10 + 1 + 2


def test_a_power_names_the_weapon_that_it_uses():
    armed = hero(powers=["wide-arc"], equipment=["longsword", "greatsword"])
    assert "With Longsword" in tags(armed, "Wide Arc")
    assert "With Greatsword" in tags(picked(armed, "use:1:greatsword"), "Wide Arc")


def test_a_weapon_power_with_no_weapon_says_so():
    assert "Unarmed" in tags(hero(powers=["wide-arc"]), "Wide Arc")


def test_the_pack_tells_the_powers_weapon_from_a_spare():
    armed = hero(equipment=["longsword", "greatsword"])
    assert "Used by your melee powers" in tags(armed, "Longsword")
    assert "Spare" in tags(armed, "Greatsword")


def test_the_sheet_says_what_a_lack_of_proficiency_costs():
    mage = hero(job="black-mage", equipment=["plate-armor", "greatsword"])
    assert "Not proficient: −2 to attacks and Reflex" in tags(mage, "Plate armour")
    assert "Not proficient: no proficiency bonus" in tags(mage, "Greatsword")
