"""An FFd20 hero's levels, retraining and potions, through the pages. Kiera is a level 8 archer."""

import pytest

from tests.fftable.tables import fresh, gauge, pick, track


@pytest.fixture
def kiera(table):
    pick(table.ann, table.kiera, "build:sniper")
    pick(table.ann, table.kiera, "@recommend")
    return fresh(table.kiera)


def test_lowering_the_level_and_raising_it_again_loses_nothing(table, kiera):
    pick(table.ann, kiera, "@level", "2")
    assert (fresh(kiera).sheet.problems, fresh(kiera).sheet.todo) == ((), ())
    pick(table.ann, kiera, "@level", "8")
    assert fresh(kiera).choices == kiera.choices


def test_an_earlier_level_shows_the_power_from_before_the_retraining(table, kiera):
    page = table.ann.get(f"{kiera.builder_url('level-up')}?look=retrain-power-sidewinder")
    assert "Barrage" in page
    pick(table.ann, kiera, "retrain:power:sidewinder:barrage", step="level-up")
    now, then = (table.ann.get(f"{kiera.get_absolute_url()}?level={n}") for n in (8, 3))
    assert ("Barrage" in now, "Barrage" in then, "Sidewinder" in then) == (True, False, True)
    assert ("Empyreal Arrow" in now, "Empyreal Arrow" in then) == (True, False)


def test_a_shelf_stays_open_after_a_purchase(table, kiera):
    url = f"{kiera.builder_url('equipment')}?look=consumables"
    page = table.ann.post(url, pick="buy:antidote")
    assert ("You have 1" in page, "Gold needle" in page, "Ribbon" in page) == (True, True, False)


def test_undoing_a_purchase_does_not_refund_a_potion_that_was_drunk(table, kiera):
    gil = gauge(kiera, "gil")
    pick(table.ann, kiera, "buy:potion")
    track(table.ann, kiera, "damage", amount=10)
    track(table.ann, kiera, "item", item="potion")
    pick(table.ann, kiera, "@undo")
    assert (gauge(kiera, "hp"), gauge(kiera, "gil")) == (59, gil - 25)


@pytest.fixture
def supplied(table):
    for item in ("potion", "phoenix-down"):
        pick(table.ann, table.kiera, f"buy:{item}")
    table.prepare(seen={"goblin": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1")
    return table


def test_a_potion_drunk_in_battle_is_gone_unless_that_is_undone(supplied):
    table, kiera = supplied, supplied.kiera
    table.set(kiera.code, "hp", 20)
    table.do(table.ann, "use:potion", kiera.code, targets=kiera.code)
    assert (table.hit_points(kiera.code), fresh(kiera).play["used"]) == (28, {"potion": 1})
    table.undo()
    assert (table.hit_points(kiera.code), fresh(kiera).play.get("used")) == (20, None)


def test_a_phoenix_down_raises_a_dead_friend_and_is_gone_in_the_next_battle(supplied):
    table, kiera, alek = supplied, supplied.kiera, supplied.alek
    table.do(table.gm, "set:damage", alek.code, amount=200)
    table.do(table.ann, "use:phoenix-down", kiera.code, targets=alek.code)
    table.end_battle()
    assert gauge(alek, "hp") == 10
    table.prepare(seen={"goblin": 1})
    table.begin(kiera.code, alek.code, "goblin-1")
    table.set(alek.code, "hp", 0)
    assert table.act(table.ann, "use:phoenix-down", kiera.code, targets=alek.code).status == 422
