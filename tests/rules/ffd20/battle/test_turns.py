"""Initiative, the order of turns, the action economy and durations."""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    attack,
    character,
    condition,
    duel,
    effect,
    hero,
    melee,
    modifier,
    monster,
    player,
    spell,
)


def call(job="thief", **choices):
    """A thief's initiative is +4, a fighter's +1 and a goblin's +2."""
    return Table.called({"cid": character(job, **choices)}, Foes("goblin"))


def test_initiative_is_a_d20_and_half_level_and_dexterity():
    table = call(level=2).do("cid", "initiative", 10, by=player("cid"))
    assert table.row("cid").place == "15"


def test_nobody_acts_before_the_battle_begins():
    assert call().refusal("cid", "move") == "It is not Cid's turn."


def test_initiative_is_rolled_once():
    table = call().do("cid", "initiative", 10)
    assert "already" in table.refusal("cid", "initiative")


def test_beginning_rolls_for_whoever_has_not_and_the_highest_goes_first():
    table = call().do("cid", "initiative", 10).do("", "begin", 13)
    assert (table.names(), table.turn, table.round) == (["Goblin", "Cid"], "goblin-1", 1)


def test_the_initiatives_that_the_app_rolls_share_a_line():
    assert call().do("", "begin", 10, 3).log == ["Initiative: Cid (14) and Goblin (5).", "Round 1"]


@pytest.mark.parametrize(
    ("job", "face", "first"), [("thief", 8, "cid"), ("fighter", 11, "goblin-1")]
)
def test_a_tie_goes_to_the_higher_bonus(job, face, first):
    assert call(job).do("", "begin", face, 10).turn == first


def test_a_tie_between_equal_bonuses_goes_to_the_party():
    table = Table(monster("goblin"), hero("knight")).set("knight", "initiative", 20)
    assert table.names() == ["Knight", "Goblin"]


def test_a_new_round_starts_after_the_last_turn():
    table = duel().skip(2)
    assert (table.turn, table.round, table.log) == ("knight", 2, ["Round 2"])


def test_the_defeated_take_no_turn():
    assert melee().hurt("goblin", 30).skip(2).turn == "orc"


def test_a_monster_felled_as_its_turn_starts_passes_it_on():
    table = melee().hurt("goblin", 28).do("goblin", "set:ongoing", amount=5, element="fire")
    assert table.skip(2).turn == "orc"


def test_a_battle_goes_on_until_the_gm_ends_it():
    table = duel().hurt("goblin", 30).end()
    assert (table.turn, table.round, table.battle.view(player()).over) == ("knight", 2, False)


@pytest.mark.parametrize(("turns", "minutes"), [(0, 1), (18, 1), (20, 2)])
def test_each_ten_rounds_begun_take_a_minute(turns, minutes):
    assert duel().skip(turns).battle.minutes == minutes


def spending(*costs):
    table = duel()
    for cost in costs:
        table.do("knight", "improvise", what="Something", cost=cost)
    return table


@pytest.mark.parametrize(
    "costs",
    [
        ("standard", "move", "minor"),
        ("minor", "move", "standard"),
        ("move", "move", "minor"),
        ("minor", "minor", "standard"),
        ("minor", "minor", "minor"),
    ],
)
def test_a_turn_has_three_actions_that_trade_downward(costs):
    assert spending(*costs).row("knight").left == "No actions left"


@pytest.mark.parametrize("costs", [("standard",), ("move", "move")])
def test_actions_never_trade_upward(costs):
    reason = spending(*costs).refusal("knight", "use:sword", targets="goblin")
    assert reason == "No standard action is left."


def test_a_free_action_costs_nothing():
    assert spending("free").row("knight").left == "Left: standard, move, minor"


def test_unspent_actions_are_not_kept():
    assert duel().skip(2).row("knight").left == "Left: standard, move, minor"


def test_a_power_quicker_than_a_standard_action_works_once_in_a_turn():
    table = duel(spell(effect("damage", amount=1))).use("spell", "goblin")
    assert not table.can("knight", "use:spell")
    assert table.skip(2).can("knight", "use:spell")


@pytest.mark.parametrize(("usage", "wait"), [("encounter", "a short"), ("daily", "an extended")])
def test_a_power_is_spent_even_by_a_miss(usage, wait):
    table = duel(attack(usage=usage)).use("sword", "goblin", MISS, 1).skip(2)
    assert table.refusal("knight", "use:sword", targets="goblin") == f"Spent until {wait} rest."


def test_a_power_with_two_uses_works_twice():
    table = duel(spell(effect("damage", amount=1), usage="encounter", uses=2))
    table.use("spell", "goblin").skip(2).use("spell", "goblin").skip(2)
    assert not table.can("knight", "use:spell")


@pytest.mark.parametrize(("face", "ready"), [(4, False), (5, True)])
def test_a_power_recharges_on_a_d6_as_its_users_turn_starts(face, ready):
    table = Table(monster("goblin", attack(usage="recharge", recharge=5)), hero("knight"))
    table.use("sword", "knight", MISS, 1).end().end(face)
    assert (table.can("goblin", "use:sword"), table.log) == (ready, ["Round 2"])


def test_an_action_point_buys_another_standard_action():
    table = duel().use("sword", "goblin", HIT, 1).do("knight", "action-point")
    assert table.use("sword", "goblin", HIT, 1).lost("goblin") == 8
    assert table["knight"].vitals.action_points == 0


def test_only_one_action_point_is_spent_in_a_battle():
    table = duel().set("knight", "action_points", 2).do("knight", "action-point").skip(2)
    assert "Only one" in table.refusal("knight", "action-point")


def test_a_hero_without_an_action_point_cannot_spend_one():
    table = duel().set("knight", "action_points", 0)
    assert table.refusal("knight", "action-point") == "No action points are left."


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("turn", 1),
        ("target-start", 2),
        ("target-end", 3),
        ("user-start", 4),
        ("user-end", 5),
    ],
)
def test_a_duration_ends_with_the_turn_that_it_names(until, turns):
    table = melee(spell(condition("blinded", until))).use("spell", "goblin").skip(turns - 1)
    assert table["goblin"].has("blinded")
    assert not table.end()["goblin"].has("blinded")


def test_an_effect_for_the_battle_ends_only_with_it():
    table = duel().inflict("goblin", "blinded").skip(6)
    assert table["goblin"].has("blinded")
    assert not table.do("", "end", ending="over")["goblin"].has("blinded")


@pytest.mark.parametrize(("face", "still"), [(9, True), (10, False)])
def test_a_save_needs_10_at_the_end_of_the_bearers_turn(face, still):
    table = duel().inflict("goblin", "slowed", "save").end().end(face)
    assert table["goblin"].has("slowed") == still


def test_each_effect_has_a_save_of_its_own():
    table = duel().inflict("knight", "slowed", "save").inflict("knight", "blinded", "save")
    assert table.end(10, 9).row("knight").effects == ("blinded (save ends)",)


def test_the_same_condition_from_two_foes_takes_one_save():
    table = melee().inflict("knight", "slowed", "save", source="goblin")
    table.inflict("knight", "slowed", "save", source="orc")
    assert not table.end(10)["knight"].has("slowed")


def test_a_goblin_blinded_until_the_knights_next_turn_is_blind_for_its_round_2_turn():
    table = Table(monster("goblin"), hero("knight", spell(condition("blinded", "user-start"))))
    table.end().use("spell", "goblin").end()
    assert (table.round, table.turn, table["goblin"].has("blinded")) == (2, "goblin", True)
    assert not table.end()["goblin"].has("blinded")


def test_an_effect_outlasts_the_turn_of_one_who_ties_with_its_anchor():
    table = melee().set("orc", "initiative", 16)
    table.inflict("knight", "slowed", "user-end", source="orc").skip(3)
    assert (table.turn, table["knight"].has("slowed")) == ("orc", True)
    assert not table.end()["knight"].has("slowed")


def test_the_present_turn_is_not_the_next_one():
    assert duel().inflict("knight", "slowed", "target-end").end()["knight"].has("slowed")


def test_renewing_an_effect_starts_its_duration_again():
    table = duel(spell(condition("slowed", "user-end")))
    assert table.use("spell", "goblin").skip(2).use("spell", "goblin").end()["goblin"].has("slowed")


def test_an_effect_gained_as_a_turn_starts_waits_for_the_next_turn():
    guard = {"on": "bloodied", "effects": [modifier("ac", 2, "user-end", to="self")]}
    table = Table(hero("knight"), monster("goblin", triggers=[guard])).hurt("goblin", 14)
    table.do("goblin", "set:ongoing", amount=1, element="fire").end().end(20)
    assert table.stat("goblin", "AC") == 17


def test_an_effect_ends_on_time_although_its_user_has_fallen():
    table = melee().inflict("knight", "slowed", "user-end", source="goblin").hurt("goblin", 30)
    assert table.end()["knight"].has("slowed")
    assert not table.end()["knight"].has("slowed")
