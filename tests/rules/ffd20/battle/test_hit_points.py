"""Damage, healing, dying, and what goes back to the sheet."""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import MISS, Table, character, duel, melee, player
from tests.rules.ffd20.game import ffd20


def test_temporary_hit_points_are_lost_first():
    table = duel().hurt("knight", 20).do("knight", "set:temp", amount=8).hurt("knight", 3)
    assert (table.hp("knight"), table["knight"].vitals.temp) == (10, 5)
    assert (table.hurt("knight", 9).hp("knight"), table["knight"].vitals.temp) == (6, 0)


@pytest.mark.parametrize(("second", "kept"), [(3, 5), (8, 8)])
def test_temporary_hit_points_do_not_add(second, kept):
    table = duel().do("knight", "set:temp", amount=5).do("knight", "set:temp", amount=second)
    assert table["knight"].vitals.temp == kept


def test_plain_damage_from_two_windows_is_never_stale_and_both_count():
    table = duel()
    assert table.offers("goblin")["set:damage"].timeless
    assert table.hurt("goblin", 7).hurt("goblin", 5).hp("goblin") == 18
    assert len(table.history[1:]) == 2


@pytest.mark.parametrize(
    ("hp", "status"),
    [(16, ""), (15, "bloodied"), (1, "bloodied"), (0, "dying"), (-14, "dying"), (-15, "dead")],
)
def test_a_hero_is_bloodied_at_half_dying_at_0_and_dead_at_minus_half(hp, status):
    assert duel().hurt("knight", 30 - hp).row("knight").status == status


@pytest.mark.parametrize(("damage", "status"), [(15, ""), (16, "bloodied")])
def test_the_bloodied_value_rounds_down(damage, status):
    assert duel(hp=31).hurt("knight", damage).row("knight").status == status


def test_a_monster_is_defeated_at_0():
    assert duel().hurt("goblin", 30).row("goblin").status == "defeated"


def test_healing_counts_up_from_0():
    assert duel().hurt("knight", 40).do("knight", "set:heal", amount=4).hp("knight") == 4


def test_healing_stops_at_the_maximum():
    assert duel().hurt("knight", 3).do("knight", "set:heal", amount=9).hp("knight") == 30


def test_the_dead_cannot_be_healed():
    assert duel().hurt("knight", 45).refusal("knight", "set:heal", amount=9) == "Knight is dead."


def test_a_second_wind_spends_a_surge_and_the_standard_action():
    table = duel().hurt("knight", 20).do("knight", "second-wind")
    assert (table.hp("knight"), table["knight"].vitals.surges) == (17, 5)
    assert table.row("knight").left == "Left: move, minor"


def test_a_second_wind_gives_2_to_every_defence_until_the_next_turn():
    table = duel().do("knight", "second-wind").end()
    assert [each.value for each in table.row("knight").stats[:4]] == [17, 16, 15, 14]
    assert table.end().stat("knight", "AC") == 15


def test_a_second_wind_works_once():
    table = duel().do("knight", "second-wind").skip(2)
    assert table.refusal("knight", "second-wind") == "Spent until a short rest."


def test_a_second_wind_needs_a_surge():
    table = duel().set("knight", "surges", 0)
    assert table.refusal("knight", "second-wind") == "No surges are left."


def dying():
    return duel().hurt("knight", 35)


def test_the_dying_can_only_roll_a_death_save():
    offers = dying().offers("knight", player("knight")).values()
    assert [each.name for each in offers if not each.timeless] == ["Roll a death save"]


def test_the_dying_are_unconscious():
    table = dying()
    assert (table.stat("knight", "AC"), table.end(10).to_hit("goblin", "knight")) == (10, 7)


@pytest.mark.parametrize(("face", "failures"), [(1, 1), (9, 1), (10, 0), (19, 0)])
def test_a_death_save_under_10_fails(face, failures):
    table = dying().end(face)
    assert (table["knight"].vitals.failures, table.hp("knight")) == (failures, -5)


def test_three_failed_death_saves_kill():
    table = dying().end(9).end().end(15).end().end(9).end()
    assert table.row("knight").status == "dying"
    assert table.end(9).row("knight").status == "dead"


def test_a_death_save_of_20_spends_a_surge():
    table = dying().end(20)
    assert (table.hp("knight"), table["knight"].vitals.surges) == (7, 5)


def test_a_20_without_a_surge_only_holds_on():
    assert dying().set("knight", "surges", 0).end(20).row("knight").status == "dying"


def test_healing_does_not_forget_failed_death_saves():
    assert dying().end(2).do("knight", "set:heal", amount=5)["knight"].vitals.failures == 1


def test_a_hero_healed_in_their_own_turn_can_act():
    assert dying().do("knight", "set:heal", amount=5).can("knight", "use:sword")


def test_the_dead_take_no_turn():
    assert melee().hurt("mage", 45).end().turn == "goblin"


def fought(cid):
    """A fighter has 29 hit points and 11 surges of 7."""
    return Table.called({"cid": cid}, Foes("goblin")).do("", "begin", 20, 1)


def gauges(cid):
    return {each.key: each.value for each in ffd20.sheet(cid).gauges}


def test_wounds_surges_and_action_points_go_back_to_the_sheet():
    cid = character("fighter")
    table = fought(cid).hurt("cid", 20).do("cid", "second-wind").do("cid", "action-point")
    after = gauges(table.battle.settle("cid", cid))
    assert (after["hp"], after["surges"], after["action_points"]) == (16, 10, 0)


def test_a_spent_power_is_still_spent_in_the_next_battle():
    cid = character("fighter", "longsword", powers=["armor-break"])
    after = fought(cid).use("armor-break", "goblin-1", MISS, 1, 1).battle.settle("cid", cid)
    assert not fought(after).can("cid", "use:armor-break")


def test_a_short_rest_brings_back_what_a_battle_spent():
    cid, short = character("fighter"), ffd20.RESTS[0]
    after = fought(cid).do("cid", "second-wind").battle.settle("cid", cid)
    assert fought(ffd20.play.finish_rest(ffd20.play.begin_rest(after, short), short)).can(
        "cid", "second-wind"
    )


def test_stolen_gil_goes_to_the_purse_once_however_often_it_is_settled():
    cid = character("thief")
    battle = fought(cid).use("steal", "goblin-1", 15).battle
    assert gauges(battle.settle("cid", battle.settle("cid", cid)))["gil"] == 100 + 3 + 4


def test_settling_an_earlier_state_undoes_a_later_one():
    cid = character("fighter")
    table = fought(cid)
    earlier, later = table.battle, table.hurt("cid", 50).battle
    assert gauges(earlier.settle("cid", later.settle("cid", cid)))["hp"] == 29


def test_a_maximum_raised_in_battle_does_not_wound_the_sheet():
    cid = character("fighter")
    table = fought(cid).hurt("cid", 9).set("cid", "most_hp", 80)
    assert gauges(table.battle.settle("cid", cid))["hp"] == 20


@pytest.mark.parametrize("who", ["stranger", "goblin-1"])
def test_settling_anyone_but_a_hero_of_the_battle_changes_nothing(who):
    cid = character("fighter")
    assert fought(cid).hurt("goblin-1", 5).battle.settle(who, cid) == cid


def test_every_second_encounter_earns_an_action_point():
    cid, points = character("fighter"), []
    for _ in range(4):
        cid = fought(cid).do("", "end", ending="victory").battle.settle("cid", cid)
        points.append(gauges(cid)["action_points"])
    assert points == [1, 2, 2, 3]


def test_a_battle_called_off_before_it_begins_is_no_encounter():
    table = Table.called({"cid": character("fighter")}, Foes("goblin")).do("", "end", ending="over")
    assert table["cid"].vitals.encounters == 0
