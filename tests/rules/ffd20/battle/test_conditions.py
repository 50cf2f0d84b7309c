"""Conditions change the numbers and the actions offered."""

import pytest

from rules.systems.ffd20.terms import Condition
from tests.rules.ffd20.battle.table import HIT, MISS, attack, condition, duel, melee, spell

BOW = attack("bow", reach="ranged", range=10)
FIRE = attack("fire", reach="ranged", range=10, tool="implement")
GRANT_ADVANTAGE = "blinded dazed helpless restrained stunned unconscious prone asleep exposed"
GRANT_ADVANTAGE += " petrified surprised"
AS_TARGET = dict.fromkeys(GRANT_ADVANTAGE.split(), 2) | {"concealed": -2, "invisible": -5}
AS_ATTACKER = {"blinded": -5, "restrained": -2, "prone": -2, "marked": -2, "unseen": 2}
AS_ATTACKER |= {"invisible": 2}
NO_ACTIONS = ("stunned", "unconscious", "asleep", "petrified", "surprised")


@pytest.mark.parametrize("name", [each for each in Condition if each != "airborne"])
def test_a_targets_condition_changes_melee_attacks_on_it(name):
    assert duel().inflict("goblin", name).to_hit("knight", "goblin") == 5 + AS_TARGET.get(name, 0)


@pytest.mark.parametrize("name", [each for each in Condition if each not in NO_ACTIONS])
def test_an_attackers_condition_changes_its_attacks(name):
    assert duel().inflict("knight", name).to_hit("knight", "goblin") == 5 + AS_ATTACKER.get(name, 0)


@pytest.mark.parametrize("name", NO_ACTIONS[:-1])
def test_the_stunned_and_the_unconscious_can_only_end_their_turn(name):
    table = duel().inflict("knight", name)
    assert [key for key in table.offers("knight") if not key.startswith("set:")] == ["end-turn"]
    assert "can take no actions" in table.refusal("knight", "use:sword", targets="goblin")
    assert "can take no actions" in table.refusal("knight", "action-point")


@pytest.mark.parametrize("name", ["unconscious", "asleep"])
def test_the_unconscious_have_minus_5_to_every_defence(name):
    stats = duel().inflict("goblin", name).row("goblin").stats
    assert [each.value for each in stats[:4]] == [10, 9, 8, 7]


def test_damage_wakes_a_sleeper_and_a_miss_does_not():
    table = duel().inflict("goblin", "asleep").use("sword", "goblin", 1, 1)
    assert table["goblin"].has("asleep")
    assert not table.hurt("goblin", 1)["goblin"].has("asleep")


def test_the_dazed_take_one_action():
    table = duel().inflict("knight", "dazed").do("knight", "move")
    assert "dazed" in table.refusal("knight", "use:sword", targets="goblin")


def test_an_action_point_gives_the_dazed_a_second_action():
    table = duel().inflict("knight", "dazed").do("knight", "action-point")
    assert table.row("knight").left.endswith("(dazed: only 2 of them)")
    assert table.do("knight", "move").use("sword", "goblin", HIT, 1).lost("goblin") == 4


@pytest.mark.parametrize("name", ["immobilized", "restrained", "prone"])
def test_the_held_can_neither_move_nor_charge(name):
    table = duel().inflict("knight", name)
    assert not table.can("knight", "move")
    assert name in table.refusal("knight", "use:sword", targets="goblin", ticks="charge")


@pytest.mark.parametrize(("name", "speed"), [("slowed", 2), ("immobilized", 0), ("restrained", 0)])
def test_speed_is_capped(name, speed):
    assert duel().inflict("knight", name).stat("knight", "Speed") == speed


def test_being_slowed_speeds_nobody_up():
    assert duel(speed=1).inflict("knight", "slowed").stat("knight", "Speed") == 1


def test_the_prone_grant_nothing_to_a_ranged_attack():
    assert duel(BOW).inflict("goblin", "prone").to_hit("knight", "goblin", "bow") == 5


def test_prone_lasts_until_a_move_action_is_spent_on_standing():
    table = duel().inflict("knight", "prone", "target-start").skip(2).do("knight", "stand")
    assert (table["knight"].has("prone"), table.row("knight").left) == (
        False,
        "Left: standard, minor",
    )


def test_the_weakened_deal_half_damage():
    assert duel().inflict("knight", "weakened").use("sword", "goblin", HIT, 4).lost("goblin") == 3


def test_a_mark_costs_2_only_on_attacks_that_leave_out_the_marker():
    table = melee(attack(targets=2)).inflict("knight", "marked", source="orc")
    assert (table.to_hit("knight", "goblin"), table.to_hit("knight", "orc")) == (3, 5)
    assert table.to_hit("knight", "goblin", targets="orc") == 5


def test_a_new_mark_replaces_the_old():
    table = melee().inflict("knight", "marked", source="orc")
    table.inflict("knight", "marked", source="goblin")
    assert table.row("knight").effects == ("marked by Goblin for the battle",)


@pytest.mark.parametrize("name", ["marked", "covered", "quarry"])
def test_what_needs_its_source_ends_when_the_source_falls(name):
    assert not melee().inflict("goblin", name, source="orc").hurt("orc", 30)["goblin"].has(name)


def test_no_foe_can_target_the_airborne():
    table = melee().inflict("goblin", "airborne")
    assert "out of reach" in table.refusal("knight", "use:sword", targets="goblin")


def test_an_attack_is_closed_when_every_foe_is_airborne():
    assert not duel().inflict("goblin", "airborne").can("knight", "use:sword")


def test_a_friend_can_reach_the_airborne():
    table = melee(spell(condition("concealed"), side="friend")).inflict("mage", "airborne")
    assert table.use("spell", "mage")["mage"].has("concealed")


@pytest.mark.parametrize("name", ["airborne", "unseen"])
def test_attacking_gives_the_airborne_and_the_unseen_away(name):
    assert not duel().inflict("knight", name).use("sword", "goblin", MISS, 1)["knight"].has(name)


def test_the_dying_fall_out_of_the_air():
    assert not duel().inflict("knight", "airborne").hurt("knight", 30)["knight"].has("airborne")


def covered():
    return melee(attack(targets=2)).inflict("goblin", "covered", source="orc")


def test_an_attack_on_the_covered_goes_to_the_protector():
    table = covered().use("sword", "goblin", HIT, 4)
    assert (table.lost("goblin"), table.lost("orc")) == (0, 7)


def test_a_protector_who_cannot_act_covers_nobody():
    assert covered().inflict("orc", "stunned").use("sword", "goblin", HIT, 4).lost("goblin") == 7


def test_a_protector_who_is_a_target_too_covers_nobody():
    table = covered().use("sword", ("goblin", "orc"), HIT, HIT, 4)
    assert (table.lost("goblin"), table.lost("orc")) == (7, 7)


def test_attacking_a_covered_marker_does_not_defy_the_mark():
    table = covered().inflict("knight", "marked", source="goblin")
    assert table.use("sword", "goblin", 10, 4).lost("orc") == 7


def test_a_hunter_has_one_quarry():
    table = melee().inflict("goblin", "quarry", source="knight")
    assert not table.inflict("orc", "quarry", source="knight")["goblin"].has("quarry")


def test_two_hunters_can_share_a_quarry():
    table = melee().inflict("goblin", "quarry", source="knight")
    assert len(table.inflict("goblin", "quarry", source="mage")["goblin"].effects) == 2


def test_one_quickened_spell_takes_a_minor_action():
    table = duel(FIRE).inflict("knight", "quickened").use("fire", "goblin", MISS, 1)
    assert table.row("knight").left == "Left: standard, move"
    assert table.use("fire", "goblin", MISS, 1).row("knight").left == "Left: move"


@pytest.mark.parametrize("power", [BOW, FIRE | {"usage": "encounter"}])
def test_only_an_at_will_spell_is_quickened(power):
    table = duel(power).inflict("knight", "quickened").use(power["id"], "goblin", MISS, 1)
    assert table.row("knight").left == "Left: move, minor"


def test_the_silenced_lose_only_implement_powers():
    table = duel(FIRE).inflict("knight", "silenced")
    assert (table.can("knight", "use:fire"), table.can("knight", "use:sword")) == (False, True)
