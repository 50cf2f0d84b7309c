"""What is spent stays spent, whatever is dropped and taken."""

from dataclasses import replace

from rules.core.actions import Command
from rules.systems.ffd20.hero.play import EXTENDED, SHORT
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import hero, picked

MAGE = hero(6, "black-mage", powers=["fire", "fira", "comet", "quake", "ley-lines"])


def having_spent(*powers):
    return replace(MAGE, play={"spent": list(powers)})


def spent(character):
    sections = ffd20.sheet(character).sections
    return {card.name for section in sections for card in section.cards if card.spent}


def rested(character, rest):
    return ffd20.play.finish_rest(ffd20.play.begin_rest(character, rest), rest)


def test_a_daily_taken_in_place_of_a_spent_one_is_spent():
    assert spent(picked(having_spent("comet"), "drop-power:comet", "power:toad")) == {"Toad"}


def test_retraining_does_not_refresh_a_power():
    assert spent(picked(having_spent("fira"), "retrain:power:fira:blizzara")) == {"Blizzara"}


def test_the_powers_of_other_levels_stay_fresh():
    swapped = picked(having_spent("comet"), "drop-power:comet", "drop-power:quake", "power:bio")
    assert spent(swapped) == set()


def test_another_race_brings_no_fresh_racial_power():
    assert spent(picked(having_spent("against-the-odds"), "race:elezen")) == {"Long Sight"}


def test_an_extended_rest_brings_the_new_power_back():
    swapped = picked(having_spent("comet"), "drop-power:comet", "power:toad")
    assert spent(rested(swapped, SHORT)) == {"Toad"}
    assert spent(rested(swapped, EXTENDED)) == set()


def test_a_daily_does_not_come_back_by_resting_as_an_encounter_power():
    swapped = picked(having_spent("ley-lines"), "drop-power:ley-lines", "power:rime-coat")
    back = picked(rested(swapped, SHORT), "drop-power:rime-coat", "power:ley-lines")
    assert spent(back) == {"Ley Lines"}


def test_the_gm_can_give_the_new_power_back():
    swapped = picked(having_spent("ley-lines"), "drop-power:ley-lines", "power:rime-coat")
    given = ffd20.play.track(swapped, Command("restore", values=(("power", "rime-coat"),)))
    assert spent(given.character) == set()
