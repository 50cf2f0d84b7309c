"""Walking, running, shifting, charging, doors and opportunity attacks."""

import pytest

from tests.rules.ffd20.battle.mapped.board import BOW, PLAYER, OnMap, foe, goblin, knight, mage
from tests.rules.ffd20.battle.table import HIT, MISS, attack, condition, effect, spell
from tests.rules.grid.samples import drawn

CORRIDOR = drawn("........")
DOOR = drawn("....", doors=[{"at": [2, 0, 2, 1]}])


def test_a_walk_takes_the_move_action_and_tells_its_path():
    table = OnMap(knight(0, 0), goblin(9, 9)).go(2, 0)
    assert table.events[0].path == ((0, 0), (1, 0), (2, 0))
    assert (table.log, table["knight"].budget) == (
        ["Knight moves 2 squares."],
        ("standard", "minor"),
    )


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("7,0", "7,0 is too far: the way costs 7, and Knight can go 6 squares."),
        ("0,2", "There is no way to 0,2"),
        ("1,1", "1,1 is solid."),
        ("3,0", "Mage is in the way at 3,0."),
        ("2,1", "Knight cannot stand on the pit at 2,1."),
        ("0,0", "Knight is at 0,0 already."),
        ("9,0", "9,0 is off the map, which runs from 0,0 to 7,2."),
        ("there", "“there” is not a square."),
        ("", "Choose a square."),
    ],
)
def test_a_move_that_cannot_be_made_gets_its_reason(square, reason):
    cellar = drawn("........", "##O#####", "........")
    table = OnMap(knight(0, 0), mage(3, 0), goblin(7, 2), on=cellar)
    assert table.refusal("knight", "move", square=square).startswith(reason)


def test_nobody_moves_out_of_turn():
    table = OnMap(knight(0, 0), goblin(9, 9))
    assert table.refusal("goblin", "move", square="8,8") == "It is not Goblin's turn."


def test_the_prone_must_stand_first():
    table = OnMap(knight(0, 0), goblin(9, 9)).inflict("knight", "prone")
    assert table.refusal("knight", "move", square="1,1") == "Knight is prone."


def test_allies_and_the_helpless_can_be_passed_but_not_foes():
    table = OnMap(knight(0, 0), mage(1, 0), goblin(3, 0), foe("orc", 5, 0), on=CORRIDOR)
    assert set(table.inflict("goblin", "asleep").destinations()) == {(2, 0), (4, 0)}


def test_whoever_gets_up_under_another_makes_room():
    table = OnMap(knight(0, 0), mage(1, 0), goblin(7, 0), on=CORRIDOR).hurt("mage", 30).go(1, 0)
    table.do("mage", "set:heal", amount=5)
    assert (table.at("knight"), table.at("mage")) == ((1, 0), (2, 0))


def test_a_run_goes_two_further_at_a_price():
    table = OnMap(knight(0, 0), goblin(9, 0)).go(8, 0, how="run")
    assert table.use("sword", "goblin", MISS, 1).parts() == {"Running": -5}
    assert table.end().to_hit("goblin", "knight") == 5 + 2


def test_a_shift_cannot_enter_difficult_ground():
    table = OnMap(knight(1, 0), goblin(3, 0), on=drawn("..~."))
    assert set(table.destinations("shift")) == {(0, 0)}


def test_a_flier_ignores_difficult_and_harmful_ground():
    table = OnMap(goblin(0, 0, flies=True), knight(7, 0), on=drawn(".~~^Off.")).go(6, 0)
    assert (table.at("goblin"), table.lost("goblin")) == ((6, 0), 0)


def test_harmful_ground_hurts_once_in_a_turn_and_again_as_the_next_starts():
    table = OnMap(knight(0, 0), goblin(5, 0), on=drawn(".ff...")).go(2, 0)
    assert (table.lost("knight"), table.skip(2).lost("knight")) == (5, 10)


def test_a_preview_has_the_path_its_cost_and_its_dangers():
    hall = drawn(".~^..", "##.##")
    there = OnMap(knight(0, 0), goblin(2, 1), on=hall).destinations(viewer=PLAYER)[3, 0]
    assert there.path == ((0, 0), (1, 0), (2, 0), (3, 0))
    assert (there.cost, there.provokes, there.hazards) == (4, ("goblin",), ("spikes",))


def test_a_walk_goes_round_a_foe_if_it_can():
    assert OnMap(knight(3, 5), goblin(5, 5)).destinations()[7, 5].provokes == ()


def test_the_list_of_moves_names_the_flank_and_it_can_be_taken():
    table = OnMap(knight(0, 5), mage(6, 5), goblin(5, 5))
    named = {it.label: it.value for it in table.offers("knight")["move"].fields[0].choices}
    assert table.do("knight", "move", to=named["Flank Goblin"]).at("knight") == (4, 5)


def test_a_door_takes_a_minor_action_and_then_lets_one_through():
    table = OnMap(knight(1, 0), goblin(3, 0), on=DOOR)
    assert (2, 0) not in table.destinations()
    table.do("knight", "door", door="200,0,200,100").go(2, 0)
    assert (table.at("knight"), table["knight"].budget) == ((2, 0), ("standard",))


def test_a_door_must_be_beside_whoever_opens_it():
    table = OnMap(knight(0, 0), goblin(3, 0), on=DOOR)
    assert table.refusal("knight", "door", door="200,0,200,100") == "Knight is not beside a door."


def test_a_foe_out_of_reach_is_offered_a_move_and_a_charge():
    choices = OnMap(knight(0, 0), goblin(4, 0)).choices("sword", PLAYER)
    assert {key: it.note for key, it in choices.items()} == {
        "move:goblin": "move 3 squares first · +5",
        "charge:goblin": "charge 3 squares · +6",
    }


def test_a_move_and_an_attack_are_one_command_and_prefer_a_flank():
    table = OnMap(knight(5, 1), mage(6, 5), goblin(5, 5)).use("sword", "move:goblin", HIT, 4)
    assert (table.at("knight"), table.parts()) == ((4, 5), {"Flanking": 2})
    assert table["knight"].budget == ("minor",)


def test_a_charge_ends_at_the_first_square_in_reach_and_keeps_the_move_action():
    table = OnMap(knight(0, 0), goblin(7, 0)).use("sword", "charge:goblin", HIT, 4)
    assert (table.at("knight"), table.parts()) == ((6, 0), {"Charge": 1})
    assert table["knight"].budget == ("move", "minor")


@pytest.mark.parametrize("x", [2, 8])
def test_a_charge_is_of_two_squares_at_least_and_the_speed_at_most(x):
    assert "charge:goblin" not in OnMap(knight(0, 0), goblin(x, 0)).choices("sword")


def test_a_foe_out_of_reach_is_not_attacked_from_afar():
    reason = OnMap(knight(0, 0), goblin(4, 0)).refusal("knight", "use:sword", targets="goblin")
    assert reason == "Goblin is 4 squares away, and Sword reaches 1."


def beside_the_knight(*powers):
    return OnMap(goblin(6, 5), knight(5, 5, *powers))


def test_walking_up_to_a_foe_provokes_nothing():
    assert OnMap(goblin(8, 5), knight(5, 5)).go(6, 5)["knight"].openings == ()


def test_walking_away_past_a_foe_provokes_exactly_once():
    table = beside_the_knight().go(6, 6).go(6, 7)
    assert table.do("knight", "opportunity", HIT, 4, targets="goblin").lost("goblin") == 7
    assert (table.at("goblin"), table.can("knight", "opportunity")) == ((6, 7), False)


def test_a_shift_provokes_nothing():
    assert beside_the_knight().go(7, 5, how="shift")["knight"].openings == ()


def test_shooting_beside_a_foe_provokes_it():
    table = OnMap(goblin(6, 5, BOW), knight(5, 5)).use("bow", "knight", MISS, 1)
    assert "opportunity" in table.offers("knight", PLAYER)


def test_a_shot_says_whom_it_would_provoke():
    table = OnMap(knight(5, 5, BOW), goblin(6, 5))
    assert table.form("bow", PLAYER).lines[0] == "Using it here provokes Goblin."


def test_a_mover_felled_by_an_opportunity_attack_goes_back():
    table = beside_the_knight().hurt("goblin", 29).go(10, 5)
    assert table.do("knight", "opportunity", HIT, 4, targets="goblin").at("goblin") == (6, 5)


@pytest.mark.parametrize("stop", [condition("immobilized"), effect("pull", squares=1)])
def test_a_mover_stopped_by_an_opportunity_attack_goes_back(stop):
    table = beside_the_knight(attack(hit=[stop])).go(10, 5)
    assert table.do("knight", "opportunity", HIT, 4, targets="goblin").at("goblin") == (6, 5)


def test_a_granted_shift_takes_no_action_and_provokes_nothing():
    step = spell(effect("shift", to="self", squares=2))
    table = OnMap(knight(5, 5, step), goblin(6, 5)).use("spell").go(3, 5, how="shift:knight")
    assert (table["knight"].budget, table["goblin"].openings) == (("standard", "move"), ())


def test_a_teleport_crosses_a_pit_but_not_a_wall():
    blink = spell(effect("teleport", to="self", squares=4))
    table = OnMap(knight(0, 0, blink), goblin(5, 0), on=drawn(".O.#..")).use("spell")
    assert set(table.destinations("teleport:knight")) == {(2, 0)}
    assert table.go(2, 0, how="teleport:knight").at("knight") == (2, 0)
