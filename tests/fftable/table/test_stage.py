"""What the battle screen draws, and for whom."""

import re

import pytest

from rules import systems


def actor(page, who):
    return re.search(rf'<a class="actor[^>]*data-who="{who}".*?</a>', page.html)[0]


def marks(page, who):
    return re.findall(r'data-mark="([\w-]+)"', actor(page, who))


def commands(page):
    return re.findall(r'data-command="(\w+)"', page.html)


@pytest.fixture
def duel(table):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    table.begin(table.kiera.code, "goblin-1", table.alek.code)
    return table


@pytest.mark.parametrize("system", systems.KEYS)
def test_everyone_in_sight_stands_on_each_games_stage(cid, system):
    html = cid.submit("/tables/sample/", system=system).html
    in_order = re.findall(r'<li class="row (?![^"]*lurking)[^>]*data-key="([^"]*)"', html)
    assert len(in_order) > 4
    assert set(in_order) <= set(re.findall(r'data-who="([^"]*)"', html))


def test_a_hidden_monster_has_a_figure_for_the_gm_alone(duel):
    assert marks(duel.gm.get(duel.url), "hidden-1") == ["hidden"]
    assert "bomb" not in duel.ann.get(duel.url, open="hidden-1").html.lower()


def test_a_monster_at_half_its_hit_points_is_marked_bloodied_without_its_numbers(duel):
    duel.do(duel.gm, "set:damage", "goblin-1", amount=16)
    page = duel.ann.get(duel.url)
    assert (marks(page, "goblin-1"), "<progress" in actor(page, "goblin-1")) == (
        ["bloodied"],
        False,
    )


def test_a_card_describes_a_monster_and_keeps_its_numbers_until_they_are_shown(duel):
    before = duel.ann.get(duel.url, open="goblin-1")
    duel.do(duel.gm, "set:scan", "goblin-1")
    after = duel.ann.get(duel.url, open="goblin-1")
    assert "A long cap, a short knife" in before
    assert ("HP 32" in before, "HP 32" in after) == (False, True)


def test_the_commands_come_in_the_same_order_for_everyone(duel):
    found = commands(duel.ann.get(duel.url))
    assert (found[:2], found[-2:]) == (["Attack", "Powers"], ["Move", "More"])


def test_the_order_says_who_is_next(duel):
    assert "Next Goblin" in duel.bob.get(duel.url)


def test_an_attack_is_remembered_as_the_last_used_and_a_move_is_not(duel):
    form = duel.ann.get(duel.url).form("act/", who=duel.kiera.code)
    duel.ann.send(form, targets="goblin-1")
    duel.undo()
    duel.do(duel.ann, "move", duel.kiera.code)
    expected = f'data-opens="{duel.kiera.code}/{form.values["action"][0]}"'
    assert expected in duel.ann.get(duel.url).html
