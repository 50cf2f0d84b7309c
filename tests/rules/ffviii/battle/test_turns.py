import pytest

from rules.core.actions import GM
from rules.core.combat.battle import OVER, Foes
from tests.rules.ffviii.battle.table import PLAYER, A, B, Even, Table, ann

PUNCH = "attack:bare-hands"


def order(table, turns):
    return [(table.turn, table.do("skip"))[0] for _ in range(turns)]


def test_turn_order_is_an_open_ended_speed_roll_and_heroes_win_ties():
    table = Table(begin=False).do("initiative", "bob", 10, 1, 10, 10, 2, by=PLAYER)
    assert "no roll to make" in table.attempt("initiative", "bob").reason
    table.do("initiative", B, 7, 5).do("begin")
    assert [each.place for each in table.battle.view(GM).rows] == ["37", "6", "6", "4"]
    assert order(table, 5) == ["bob", "ann", B, A, "bob"]


def test_nobody_acts_out_of_turn():
    assert Table().attempt(PUNCH, "bob", target=A).reason == "It is not Bob's turn."


def test_sleep_loses_turns_and_the_skill_in_defence_until_damage_wakes():
    table = Table().status("bob", "sleep", 2)
    assert table["bob"].stats.defence.value == 6
    assert order(table, 8) == ["ann", A, B, "ann", A, B, "ann", "bob"]
    assert Table().status(A, "sleep").act(PUNCH, target=A)[A].effects == ()


def test_a_battle_in_which_everyone_sleeps_goes_on_when_someone_wakes():
    table = Table().status(A, "sleep", 20).status(B, "sleep", 20).status("bob", "sleep", 5)
    assert (table.status("ann", "sleep", 20).turn, table.battle.state.round) == ("bob", 6)


def test_slow_loses_even_rounds():
    assert order(Table().status("bob", "slow"), 7) == ["ann", "bob", A, B, "ann", A, B]


def test_haste_gives_two_commands():
    table = Table().status("bob", "haste", 1).until("bob")
    assert [table.act(PUNCH, target=A).turn for _ in range(2)] == ["bob", A]
    assert table.until("bob").act(PUNCH, target=A).turn == A


def test_poison_takes_a_tenth_up_to_twelve_for_as_long_as_it_lasts():
    table = Table().set("bob", "most-hp", 50).status("bob", "poison", 2).status(A, "poison", 1)
    order(table, 12)
    assert (table.lost("bob"), table.lost(A)) == (10, 12)


def test_blindness_costs_five_on_physical_attacks_alone():
    table = Table(ann(spells=["fire"])).status("ann", "blind")
    assert [table.offer(key).stats[0].value for key in (PUNCH, "magic:fire")] == [7, 12]


@pytest.mark.parametrize("action", ["magic:fire", "gf:ifrit", "draw:stock", "draw-cast:bio"])
def test_silence_closes_magic_drawing_and_summoning(action):
    table = Table(ann(spells=["fire"], guardian="ifrit")).status("ann", "silence")
    assert table.refused(action, target=A) == "Ann is silenced."


def test_a_guard_holds_through_the_next_turn_and_does_not_add_up():
    table = Table().act("guard").until("ann").act("guard")
    stats = table["ann"].stats
    assert (stats.defence.value, stats.magic_defence.value) == (16, 10)
    assert table.until("ann").do("skip")["ann"].stats.defence.value == 12


def test_fleeing_needs_three_more_than_the_foes_in_sight():
    table = Table().act("flee", 4, 6).act("flee", 4, 5)
    assert (table["ann"].fled, table["bob"].fled) == (False, True)
    assert table.until("ann").act("flee").battle.view(GM).headline == "The party has escaped."


@pytest.mark.parametrize(
    ("fallen", "headline"), [((A, B), "Victory!"), (("ann", "bob"), "The party has fallen.")]
)
def test_the_battle_ends_when_a_side_is_down(fallen, headline):
    table = Table().set(fallen[0], "hp", 0).set(fallen[1], "hp", 0)
    assert (table.heard[-1], table.battle.minutes) == (headline, 1)
    assert table.attempt("skip") == OVER


def test_a_revived_hero_and_a_latecomer_act_in_this_round():
    table = Table(ann(spells=["life"]))
    assert table.refused("magic:life", target="bob") == "No ally is knocked out."
    table.set("bob", "hp", 0).act("magic:life", target="bob")
    table.battle = table.battle.joined({"cy": ann(name="Cy")}, Even()).battle
    assert order(table, 5) == ["bob", A, B, "cy", "ann"]


def test_removing_the_last_to_act_starts_the_next_round_once():
    table = Table().until(B).do("set:remove", B)
    assert (table.turn, table.heard.count("Round 2")) == ("ann", 1)


def test_a_limited_trick_runs_out_and_the_gm_can_give_it_back():
    table, sting = Table(foes=[Foes("bite-bug")]), "ability:venom-needle"
    table.until("bite-bug-1").act(sting, target="ann").until("bite-bug-1")
    assert table.refused(sting, target="ann") == "None is left."
    assert table.do("set:refund", "bite-bug-1", move=sting).offer(sting).closed == ""
