"""Rules text and log lines read as English."""

import pytest

from rules.systems.destiny import describe
from rules.systems.destiny.battle.board import LEFT
from tests.rules.destiny.battle.table import art, attack, by, duel, effect, melee
from tests.rules.destiny.game import LIBRARY


def text(key):
    return " ".join(describe.node(LIBRARY.charts[key.partition("-")[0]].nodes[key]))


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("warrior-footwork", "+1 Defense die."),
        ("warrior-avenger", "When an ally falls, the user gains 3 Focus and acts 3 ticks sooner."),
        (
            "warrior-blunt-edge",
            "the target acts 2 ticks later; with a margin of 2 or more, the target is put to sleep",
        ),
        ("warrior-winter-orchard", "each target is slowed (potency 3)"),
        ("sorcerer-backdraught", "the attacker takes 2 damage"),
    ],
)
def test_a_node_says_what_it_does(key, words):
    assert words in text(key)


def test_a_hit_names_its_side_ability_and_damage():
    table = duel(attack(element="ice"), foe={"facing": LEFT}).swing(*by(1, pool=6))
    assert table.log == ["Knight hits Goblin from behind with Sword for 5 ice damage."]


def test_a_spell_is_cast():
    table = melee(spells=["cure"]).hurt("mage", 20).use("cure", "mage")
    assert table.log == ["Knight casts Cure on Mage.", "Mage heals 15 hp."]


def test_an_early_tick_has_a_true_minus_sign():
    table = duel(art(effect("delay", 1)), tick=-9, foe={"tick": -8}).use("art")
    assert table.log[-1] == "Goblin is delayed to tick −7."
