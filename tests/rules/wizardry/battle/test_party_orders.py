"""One order for all of a player's heroes. Ann plays Ada and Bo, and Cy is someone else's."""

import pytest

from rules.core.actions import Refusal, Viewer
from tests.rules.wizardry.battle.table import ADA, Table
from tests.rules.wizardry.heroes import plain

ANN = Viewer(heroes=frozenset({"ada", "bo"}))


@pytest.fixture
def table():
    fighter = plain(equipment=["sword"])
    return Table(ada=fighter, bo=wizard(), cy=fighter).dummy("ogre-1")


def wizard():
    return next(it for it in Table().game.full_party(1) if it.called == "Thistledown")


def order(table, key):
    table.do("", f"all-{key}-in-round-{table.battle.state.round}", by=ANN)
    return [it.declared and it.declared.key for it in map(table.__getitem__, table.party)]


def names(table, viewer=ANN):
    return [each.name for each in table.battle.actions("", viewer)]


def test_all_fight_with_weapons_and_only_ones_own_heroes(table):
    ada, bo, cy = order(table, "fight")
    assert ([table["ada"].ability(ada).name, table["bo"].ability(bo).name], cy) == (
        ["Sword", "Wand"],
        None,
    )


def test_an_order_leaves_what_was_chosen(table):
    table.declare("ada", "parry")
    assert names(table) == ["Others fight", "Others run"]
    assert order(table, "run") == ["parry", "run", None]


@pytest.mark.parametrize(("mp", "then"), [(9, "Ember Dart"), (0, "Wand")])
def test_a_spell_is_repeated_while_it_can_be_paid_for(table, mp, then):
    keys = {it.name: key for who in table.party for key, it in table[who].profile.abilities.items()}
    table.declare("bo", keys["Ember Dart"], "ogre-1").declare("ada", keys["Sweep"], "ogre")
    table.play().set("bo", mp=mp)
    assert order(table, "repeat")[:2] == [keys["Sweep"], keys[then]]


def test_the_orders_stay_for_the_last_one_standing(table):
    assert names(table.set("bo", hp=0)) == ["All fight", "All run"]


def test_a_player_of_one_hero_has_no_orders(table):
    assert names(table, ADA) == []


def test_an_order_never_lands_in_a_later_round(table):
    assert isinstance(table.play().send("", "all-fight-in-round-1", by=ANN), Refusal)
