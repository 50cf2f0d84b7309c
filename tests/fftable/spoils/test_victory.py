"""The end of a battle on the page. Two heroes have beaten a goblin, which is worth 100 XP."""

import re

import pytest

from fftable.campaigns import membership
from tests.fftable.pages import Browser


def panel(page):
    """Its classes and its words."""
    found = re.search(r'<section class="victory ([^"]*)".*?</section>', page.html, re.DOTALL)
    return found and (found[1], " ".join(re.sub(r"<[^>]*>", " ", found[0]).split()))


def words(viewer, url):
    return panel(viewer.get(url))[1]


def finish(table, **typed):
    return table.gm.send(table.gm.get(table.url).form("finish"), **typed)


@pytest.fixture
def won(table):
    table.switch("advancement", "xp")
    table.prepare(seen={"goblin": 1})
    table.do(table.gm, "set:damage", "goblin-1", amount=32)
    table.do(table.gm, "set:damage", table.kiera.code, amount=11)
    table.do(table.gm, "end", ending="victory")
    return table


def test_players_are_not_told_the_spoils_before_the_gm_has_settled_them(won):
    assert not re.search("XP|gil", words(won.ann, won.url))


def test_players_and_the_tv_see_what_each_hero_was_given(won):
    membership.set_display(won.campaign, "tv")
    finish(won, coin=101, **{"item-1": "potion", "count-1": 2, "to-1": won.alek.code})
    for seen in (words(won.ann, won.url), words(Browser(), "/display/tv/")):
        assert "Kiera 50/61 +50 XP +50 gil Alek 44/44 +50 XP +50 gil Potion ×2" in seen
        assert "For the stash: +1 gil Time to rest, or to heal." in seen


def test_whoever_has_earned_a_level_is_shown_with_it(won):
    level = won.kiera.level
    finish(won, xp=7000)
    assert f"Level {level + 1}! Kiera" in words(won.bob, won.url)


def test_nobody_else_is(won):
    finish(won)
    assert "Level" not in words(won.bob, won.url)


def test_the_gm_can_call_a_rest_from_it_and_it_goes_when_the_rest_is_over(won):
    page = won.gm.send(finish(won).forms_with("clock/", action="rest:short")[0])
    assert "The party is taking its short rest. Finish the short rest" in panel(page)[1]
    won.gm.send(page.forms_with("clock/", action="finish")[0])
    assert not panel(won.ann.get(won.url))


def test_it_goes_when_the_gm_moves_on(won):
    won.gm.send(finish(won).form("move-on/"))
    assert not panel(won.ann.get(won.url))


def test_a_defeat_is_no_victory(battle):
    for hero in (battle.kiera, battle.alek):
        battle.do(battle.gm, "set:number", hero.code, number="hp", value=0)
    assert panel(battle.act(battle.gm, "defeat"))[0] == "lost unfinished"
    assert "See to the fallen" in panel(finish(battle))[1]


def test_nor_is_a_battle_that_was_called_off(battle):
    assert panel(battle.act(battle.gm, "end", ending="over"))[0] == "quit unfinished"
