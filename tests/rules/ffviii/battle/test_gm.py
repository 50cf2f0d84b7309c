"""The GM's overrides, and what the players are not told."""

import pytest

from rules.core.actions import GM
from rules.core.combat.battle import Foes
from rules.core.log import for_players
from rules.systems.ffviii.terms import Status
from tests.rules.ffviii.battle.table import PLAYER, A, B, Table, ann
from tests.rules.playing import offered

PUNCH, BUG = "attack:bare-hands", "bite-bug-1"


def test_a_number_that_is_set_twice_is_one_part_and_feeds_the_rest():
    table = Table().set("ann", "attribute.speed", 20).set("ann", "attribute.speed", 9)
    parts = table.set("ann", "av.dodge", 7)["ann"].stats.defence.parts
    assert [(it.label, it.value) for it in parts] == [("Speed", 6), ("GM", 3), ("GM", 7)]


@pytest.mark.parametrize(
    ("action", "values", "reason"),
    [
        ("set:number", {"number": "hp", "value": 128}, "HP can be set from 0 to 127."),
        ("set:number", {"number": "most-hp", "value": 0}, "from 1 to 9999"),
        ("set:number", {"number": "mp", "value": 1}, "not one of the choices"),
        ("set:stock", {"spell": "fire", "count": 13}, "from 0 to 12"),
        ("set:boost", {"stat": "defence", "amount": 0, "turns": 1}, "would change nothing"),
        ("set:damage", {"amount": "lots"}, "whole number"),
        ("set:hide", {}, "cannot be done"),
        ("dance", {}, "cannot do that"),
    ],
)
def test_a_bad_command_is_refused(action, values, reason):
    assert reason in Table().refused(action, **values)


def test_a_player_has_only_damage_and_healing():
    assert "Only the GM" in Table().refused("set:stock", by=PLAYER, spell="fire", count=9)
    assert Table().act("set:damage", by=PLAYER, amount=9).lost("ann") == 9


def test_the_gm_gives_a_stock_a_bonus_and_a_status_through_an_immunity():
    table = Table().give(A, immune=(Status.SLEEP,)).status(A, "sleep")
    table.do("set:stock", "ann", spell="flare", count=1)
    table.do("set:boost", "ann", stat="attribute.magic", amount=2, turns=1)
    assert (table[A].under(Status.SLEEP), table.do("set:end", A, effect=0)[A].effects) == (True, ())
    assert table.act("magic:flare", target=A).lost(A) == 22 + 8 + 10


def test_the_gm_changes_the_order_and_ends_the_battle():
    table = Table().set(B, "initiative", 99).do("skip")
    assert (table.turn, table.do("set:turn", "ann").turn) == (B, "ann")
    assert table.do("end", ending="escape").battle.view(PLAYER).over


def seen(table):
    battle = table.battle
    return battle.view(PLAYER), offered(battle, PLAYER), for_players(table.lines)


@pytest.mark.parametrize(
    "number", ["defence", "magic-defence", "most-hp", "attribute.vitality", "av.fighting"]
)
def test_a_monsters_numbers_change_nothing_that_a_player_sees(number):
    hero = ann(spells=["water", "fire"], guardian="ifrit")
    assert seen(Table(hero).set(A, number, 5)) == seen(Table(hero).set(A, number, 50))


def test_scanning_brings_exact_odds_for_that_monster():
    table = Table(ann(spells=["scan"])).act("magic:scan", target=A)
    scanned, other = table.offer(PUNCH, PLAYER).fields[0].choices
    assert (scanned.note, other.odds) == ("200/200 HP · Defence 2 · 5+ damage", ())
    # Only a minus die of 10 can miss: 9 in 1,000 twice over, and 45 more, of 990.
    assert scanned.odds[0] == ("to hit", "94.5%")


def test_what_a_kind_holds_is_secret_until_a_draw_succeeds():
    table = Table(foes=[Foes("bite-bug", 2)])
    keys = ("fire", "flare")
    assert len({table.refused("draw:stock", by=PLAYER, target=f"{BUG}:{it}") for it in keys}) == 1
    assert len({table.refused(f"draw-cast:{it}", by=PLAYER, target=BUG) for it in keys}) == 1
    assert "Fire" not in repr(seen(table.act("draw:stock", 1, 9, by=PLAYER, target=f"{BUG}:")))
    table.act("draw:stock", by=PLAYER, target=f"{BUG}:")
    assert table.battle.view(PLAYER).rows[-1].effects == ("Holds Fire and Scan (3 draws)",)


@pytest.mark.parametrize(("number", "value"), [("defence", 0), ("defence", 60), ("hp", 1)])
def test_the_number_of_faces_accepted_cannot_probe_a_monster(number, value):
    table = Table(ann(limit="trigger-storm", play={"wounds": 100})).set(A, number, value)
    faces = (10, 1, 10, 10, 10, 2, 5, 5, 5, 5, 7, 7)
    table.attempt("limit:trigger-storm", "ann", *faces, by=PLAYER, target=A)
    assert table.dice.used == 10


def test_figures_that_would_give_hit_points_away_are_the_gms():
    table = Table(ann(spells=["demi"])).act("magic:demi", target=A)
    assert (table.heard[-1], table.lines[-1].aside) == (
        "Wendigo 1 is crushed.",
        "80 HP",
    )
    assert [each.label for it in for_players(table.lines) for each in it.rolls] == ["Demi"]


def test_the_hidden_take_no_turn_and_spring_out_when_the_last_in_sight_falls():
    table = Table(foes=[Foes("bite-bug"), Foes("grat", hidden=True)]).until(BUG).do("skip")
    assert (table.turn, table.refused(PUNCH, target="hidden-1")) == (
        "ann",
        "That is not a target for it.",
    )
    assert "Grat appears." in table.set(BUG, "hp", 0).heard
    assert not table.battle.view(GM).over


def test_hiding_a_monster_on_its_turn_passes_the_turn():
    table = Table().until(A).do("set:hide", A)
    assert (table.turn, A in repr(table.battle.view(PLAYER))) == (B, False)


@pytest.mark.parametrize(("amounts", "defence"), [((-5, -2), 5), ((2, 2), 16), ((3, -2), 13)])
def test_the_gms_bonuses_and_penalties_add(amounts, defence):
    table = Table()
    for amount in amounts:
        table.do("set:boost", "bob", stat="defence", amount=amount, turns=3)
    assert table["bob"].stats.defence.value == defence
