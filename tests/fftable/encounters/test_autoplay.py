"""The monsters left to the app. Kiera goes first, then Alek, then the goblins."""

import pytest

from fftable.activities.models import Activity
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.core.actions import GM


def switch(table, to="on"):
    return table.gm.post(f"{table.url}battle/autoplay/", autoplay=to)


def carry_on(table, who):
    return who.post(f"{table.url}battle/carry-on/", seen=table.seen(who))


def end_turns(table):
    table.do(table.ann, "end-turn", table.kiera.code)
    return table.act(table.bob, "end-turn", table.alek.code)


def acting(table):
    return [row.name for row in table.view().rows if row.acting and not row.hidden]


@pytest.fixture
def goblins(table, chance):
    table.prepare(seen={"goblin": 2}, hidden={"bomb": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1", "hidden-1", "goblin-2")
    return table


@pytest.fixture
def left(goblins):
    switch(goblins)
    return goblins


def test_one_tap_plays_the_monsters_up_to_the_next_hero(goblins):
    end_turns(goblins)
    goblins.gm.send(goblins.gm.get(goblins.url).form("carry-on/"))
    assert acting(goblins) == ["Kiera"]


def test_one_undo_takes_all_of_those_turns_back(goblins):
    end_turns(goblins)
    before = goblins.view()
    carry_on(goblins, goblins.gm)
    assert "The GM takes back: The monsters' turn." in goblins.undo()
    assert goblins.view() == before


def test_with_no_monster_up_the_tap_is_refused(goblins):
    assert "nothing to do" in carry_on(goblins, goblins.gm)


def test_a_player_cannot_play_the_gms_monsters(goblins):
    end_turns(goblins)
    assert carry_on(goblins, goblins.ann).status == 422
    assert acting(goblins) == ["Goblin 1"]


def test_left_to_the_app_they_answer_a_players_move(left):
    end_turns(left)
    assert (acting(left), left.view().moment) == (["Kiera"], "Round 2")


def test_that_answer_tells_the_player_no_secret(left):
    page = end_turns(left).html
    assert "Goblin 2" in page.partition('class="recent"')[2]
    assert not any(each in page.lower() for each in ("bomb", "hidden-1", "gm only", 'class="die'))


def test_the_gm_is_not_asked_what_a_hidden_monster_does(left):
    end_turns(left)
    assert not left.gm.get(left.url).forms_with("battle/act/", who="hidden-1")
    assert switch(left, "off").forms_with("battle/act/", who="hidden-1")


def test_the_switch_can_be_turned_off_again(left):
    left.gm.send(left.gm.get(left.url).form("autoplay/"), autoplay="off")
    end_turns(left)
    assert acting(left) == ["Goblin 1"]


def test_after_an_undo_the_gm_can_put_things_right_before_they_go_again(left):
    end_turns(left)
    left.undo()
    left.set("goblin-1", "ac", 11)
    assert acting(left) == ["Goblin 1"]
    assert carry_on(left, left.ann).status == 422
    left.gm.send(left.gm.get(left.url).form("carry-on/"))
    assert acting(left) == ["Kiera"]


def test_after_an_undo_a_heros_move_sets_them_going_again(left):
    end_turns(left)
    left.undo()
    left.undo()
    left.do(left.bob, "end-turn", left.alek.code)
    assert acting(left) == ["Kiera"]


def test_undoing_a_secret_does_not_hold_them_up(left):
    left.set("goblin-1", "ac", 11)
    left.undo()
    assert Activity.objects.get().autoplay == "on"


def test_they_go_on_when_the_hero_whose_turn_it_is_leaves(left):
    left.do(left.ann, "end-turn", left.kiera.code)
    left.do(left.gm, "set:remove", left.alek.code)
    assert acting(left) == ["Kiera"]


@pytest.fixture
def readied(left):
    left.do(left.ann, "ready", left.kiera.code, power="longbow")
    if acting(left) == ["Kiera"]:
        left.do(left.ann, "end-turn", left.kiera.code)
    left.do(left.bob, "end-turn", left.alek.code)
    return left


def test_they_wait_for_a_player_who_can_react(readied):
    assert acting(readied) == ["Goblin 1"]
    assert "Kiera can react" in readied.ann.get(readied.url)
    assert "Waiting for Kiera to react" in readied.bob.get(readied.url)


def test_only_that_player_can_let_the_chance_go(readied):
    before = readied.view()
    carry_on(readied, readied.bob)
    assert readied.view() == before
    readied.ann.send(readied.ann.get(readied.url).form("carry-on/"))
    assert "Goblin 1" not in acting(readied)


@pytest.mark.parametrize("key", systems.KEYS)
def test_one_tap_on_a_sample_table_leads_to_a_heros_commands(cid, chance, key):
    page = cid.get(cid.post("/tables/sample/", system=key).leads_to)
    assert "Fight! The app plays the monsters" in page
    page = cid.send(page.form("autoplay/"), autoplay="on")
    campaign = cid.user.memberships.get().campaign
    heroes = {each.hero.code for each in campaign.party_members.all()}
    up = [
        row.id for row in BATTLES.present(campaign).view(GM).rows if row.acting and not row.hidden
    ]
    assert up
    assert set(up) <= heroes
    assert not page.forms_with("battle/act/", action="begin")
