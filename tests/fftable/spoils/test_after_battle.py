"""The summary and the hand-out. Kiera has 61 hit points, and a goblin 32 and 100 XP."""

from dataclasses import replace

import pytest

from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from fftable.spoils.stores import coin_in
from rules import systems
from rules.core.combat.battle import Progress
from rules.dice import RandomDice
from tests.fftable.factories import alek
from tests.fftable.tables import fresh, gauge


@pytest.fixture
def won(battle):
    battle.do(battle.gm, "set:damage", "goblin-1", amount=32)
    battle.do(battle.gm, "end", ending="victory")
    return battle


def away(table, **typed):
    return table.gm.send(table.gm.get(table.url).form("finish"), **typed)


def purses(table):
    return [gauge(table.kiera, "gil"), gauge(table.alek, "gil"), coin_in(table.campaign)]


def gains(table, before):
    return [now - then for now, then in zip(purses(table), before, strict=True)]


def test_everyone_reads_the_summary_and_it_goes_into_the_log_without_the_hidden(table):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1")
    bomb = next(row.id for row in table.view().rows if row.hidden)
    for who, amount in (
        (table.kiera.code, 40),
        (table.alek.code, 99),
        ("goblin-1", 32),
        (bomb, 99),
    ):
        table.do(table.gm, "set:damage", who, amount=amount)
    table.do(table.ann, "second-wind", table.kiera.code)
    table.do(table.gm, "end", ending="victory")
    page = table.bob.get(table.url)
    assert "It lasted 1 round. Beaten: Goblin" in page
    assert "Kiera hit points −25 healing surges −1" in page
    assert "Alek Dead hit points −44" in page
    assert not page.forms_with("finish")
    away(table)
    log = table.log(table.bob)
    assert "Victory! The battle lasted 1 round. Beaten: Goblin" in log
    assert "Alek is dead: hit points −44" in log
    assert "bomb" not in (page.html + log.html).lower()


def test_a_latecomer_is_measured_from_when_they_came(battle):
    late = battle.place(battle.bob, replace(alek(), name="Late"), play={"wounds": 10})
    battle.do(battle.gm, "set:damage", "goblin-1", amount=1)
    battle.gm.post(f"{battle.url}battle/bring-in/", action="bring-in", heroes=late.code)
    for _ in range(3):
        battle.do(battle.gm, "set:damage", late.code, amount=2)
    assert "Late hit points −6" in battle.act(battle.gm, "end", ending="victory")


def test_one_tap_hands_out_half_the_xp_in_gil(won):
    before = purses(won)
    assert "Prepare a battle" in away(won)
    assert gains(won, before) == [25, 25, 0]


def test_xp_is_asked_for_only_where_it_counts(table):
    table.switch("advancement", "xp")
    table.prepare(seen={"goblin": 1})
    table.do(table.gm, "set:damage", "goblin-1", amount=32)
    assert table.act(table.gm, "end", ending="victory").form("finish").values["xp"] == ["100"]
    away(table, xp="300")
    assert fresh(table.kiera).xp == 13_000 + 150


def test_the_remainder_and_the_loot_go_where_the_gm_says(won):
    before = purses(won)
    assert "xp" not in won.gm.get(won.url).form("finish").values
    loot = {"item-1": "potion", "count-1": "2", "item-3": "longsword+1", "to-3": won.alek.code}
    # The goblin may have dropped something, which would fill these in.
    loot |= {"to-1": "", "item-2": ""}
    page = away(won, coin=" 101 ", **loot)
    assert gains(won, before) == [50, 50, 1]
    assert [(it.ware, it.count) for it in won.campaign.lots.all()] == [("potion", 2)]
    assert "For Alek: Longsword +1." in page


def test_an_ally_takes_no_share(won):
    before = purses(won)
    won.campaign.party_members.filter(hero=won.alek).update(ally=True)
    away(won)
    assert gains(won, before) == [50, 0, 0]


def test_a_bad_form_changes_nothing_and_keeps_what_was_typed(won):
    before, entries = purses(won), won.campaign.entries.count()
    form = won.gm.get(won.url).form("finish")
    for typed in ({"coin": "-1"}, {"item-2": "moon"}, {"count-1": "100"}, {"to-1": "nobody"}):
        page = won.gm.send(form, **{"coin": "77", "item-1": "potion"} | typed)
        assert (page.status, purses(won), won.campaign.entries.count()) == (422, before, entries)
    assert page.form("finish").values["item-1"] == ["potion"]
    assert not won.campaign.lots.exists()


def test_a_form_from_before_an_undo_is_stale(won):
    form = won.gm.get(won.url).form("finish")
    won.undo()
    won.do(won.gm, "end", ending="victory")
    assert won.gm.send(form).status == 409


@pytest.mark.parametrize("key", systems.KEYS[1:])
def test_every_game_sums_up_and_pays(cid, key):
    url = cid.post("/tables/sample/", system=key).leads_to.removesuffix("members/")
    campaign = cid.user.memberships.get().campaign
    step, dice = BATTLES.present(campaign), RandomDice(1)
    battle = step.state
    while not battle.over:
        battle = battle.apply(battle.suggest(), dice).battle
    BATTLES.advance(TableAccess(cid.user.memberships.get()), step, Progress(battle, ()))
    page = cid.get(url)
    assert "Beaten:" in page
    assert f"{campaign.game.COIN} each." in cid.send(page.form("finish"), coin=600)
    assert "Put in an item" in cid.get(f"{url}stash/")


def test_the_beaten_are_counted_by_kind(table):
    table.prepare(seen={"goblin": 3})
    for who in ("goblin-1", "goblin-3"):
        table.do(table.gm, "set:damage", who, amount=32)
    assert "Beaten: Goblin ×2." in table.act(table.gm, "end", ending="victory")


def test_beaten_monsters_that_were_removed_are_in_the_summary_and_the_xp(table):
    table.prepare(seen={"goblin": 3}, hidden={"bomb": 1})
    table.begin(table.kiera.code, table.alek.code)
    bomb = next(row.id for row in table.view().rows if row.hidden)
    for who in ("goblin-1", "goblin-2", "goblin-3", bomb):
        table.do(table.gm, "set:number", who, number="hp", value=0)
    for who in ("goblin-1", "goblin-2", bomb):
        table.do(table.gm, "set:remove", who)
    table.do(table.gm, "victory")
    seen = table.ann.get(table.url)
    assert ("Goblin ×3" in seen, "Bomb" in seen) == (True, False)
    assert "worth 400 XP" in table.gm.get(table.url)
