"""The log is short, and rules text says what happens."""

import json

import pytest

from rules.systems.ffd20 import describe, power_text
from rules.systems.ffd20.schema.effects import Rider, Trigger
from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    attack,
    condition,
    duel,
    effect,
    melee,
    modifier,
    spell,
)
from tests.rules.ffd20.game import LIBRARY


def test_a_lone_attack_is_one_sentence():
    log = duel().use("sword", "goblin", HIT, 4, ticks="charge").log
    assert log == ["Knight charges and hits Goblin with Sword for 7 damage."]


def test_an_attack_on_several_has_a_sentence_for_each():
    assert melee(attack(targets=2)).use("sword", ("goblin", "orc"), 20, MISS, 1).log == [
        "Knight uses Sword on Goblin and Orc.",
        "Knight lands a critical hit on Goblin for 11 damage.",
        "Knight misses Orc.",
    ]


def test_an_effect_on_a_whole_side_is_one_sentence():
    log = melee(spell(modifier("ac", 1, "user-end", to="party"))).use("spell").log
    assert log[1:] == ["Knight and Mage get +1 to AC until the end of Knight's next turn."]


def test_effects_with_one_duration_are_one_sentence():
    table = duel(spell(condition("slowed", "save"), condition("weakened", "save")))
    assert table.use("spell", "goblin").log[1:] == [
        "Goblin is slowed and weakened (save ends each)."
    ]


def test_renewing_an_effect_is_not_news():
    table = duel(spell(condition("marked", "user-end"))).use("spell", "goblin").skip(2)
    assert table.use("spell", "goblin").log == ["Knight uses Spell on Goblin."]


def test_a_condition_is_said_to_end_and_a_bonus_is_not():
    table = duel(spell(condition("dazed", "target-start"), modifier("ac", 1, "target-start")))
    assert table.use("spell", "goblin").end().log == ["Goblin is no longer dazed."]


def test_a_condition_that_something_else_keeps_up_is_not_said_to_end():
    table = duel().inflict("goblin", "dazed", "target-start").inflict("goblin", "dazed")
    assert table.end().log == []


def test_an_unhurt_hero_is_not_said_to_regenerate():
    table = duel(spell(effect("regenerate", amount=3, until="encounter", to="self"))).use("spell")
    assert table.skip(2).log == ["Round 2"]


def test_what_a_player_types_is_kept_on_one_line():
    table = duel().do("knight", "improvise", what="Kick\nthe <door>!", cost="minor")
    assert table.log == ["Knight takes a minor action: “Kick the <door>!”."]


def test_an_effect_in_its_last_turn_says_so():
    table = duel().inflict("goblin", "dazed", "target-end").end()
    assert table.row("goblin").effects == ("dazed until the end of this turn",)


@pytest.mark.parametrize(
    ("power", "line"),
    [
        ("fira", "Attack: Intelligence vs Reflex."),
        ("dragonfire-dive", "Special: can be used on a charge."),
        ("barrage", "Strikes: three times."),
        ("living-dead", "Requirement: the user is bloodied."),
        ("thrill-of-battle", "gains temporary hit points equal to 3 + Constitution bonus"),
        ("toad", "the target is silenced, weakened and slowed (save ends each)"),
        ("fencers-measure", "the user gets +1 to all defences until the start of their next turn"),
    ],
)
def test_a_powers_text_follows_its_data(power, line):
    assert line in " ".join(power_text.lines(LIBRARY.powers[power]))


def test_a_trigger_that_answers_an_attack_names_the_attacker():
    raw = {"on": "dodged", "only": "melee", "effects": [effect("damage", amount=2)]}
    text = describe.trigger(Trigger.model_validate_json(json.dumps(raw)))
    assert text == "Whenever the user is missed by a melee attack, the attacker takes 2 damage."


def test_a_rider_names_its_circumstance_and_its_limit():
    rider = Rider(when="advantage", only="weapon", dice="2d6", once_per_turn=True)
    assert describe.rider(rider) == (
        "With combat advantage, weapon attacks deal +2d6 damage (once a turn)."
    )


def test_an_attack_roll_opens_into_the_effects_on_both_sides():
    table = duel(spell(modifier("attack", 1, to="self"), modifier("ac", -2), condition("asleep")))
    events = table.use("spell", "goblin").use("sword", "goblin", HIT, 4).lines
    rolled = events[0].for_players().rolls[0]
    assert [(each.label, each.value) for each in rolled.parts] == [
        ("Sword", 5),
        ("Spell", 1),
        ("Combat advantage", 2),
    ]
    assert rolled.note == "Goblin's AC had −2 from Spell and −5 from Unconscious."


def test_a_lent_trigger_is_worded_from_its_bearers_side():
    burst = {"on": "falls", "effects": [effect("damage", to="allies", amount=4)]}
    table = duel(spell(effect("trigger", trigger=burst, until="save")))
    assert table.offers("knight")["use:spell"].lines == (
        "Effect: until a save ends this, whenever the target drops to 0 hit points, "
        "each of its allies takes 4 damage.",
    )


def test_the_target_of_a_lent_trigger_is_its_bearers():
    trigger = {"on": "hit", "effects": [effect("heal", amount=2)]}
    curse = spell(effect("trigger", trigger=trigger, until="save"))
    assert (
        "the target hits with an attack, the one attacked heals 2"
        in duel(curse).offers("knight")["use:spell"].lines[0]
    )
