"""Milestones, XP and the level-up page. Kiera is level 8 (13,000 XP) and Alek level 6 (7,500)."""

import re
from dataclasses import replace

import pytest

from tests.fftable.factories import kiera
from tests.fftable.tables import fresh, pick


def milestone(table, hero):
    return table.gm.post(f"{table.url}reward/", action="milestone", heroes=hero.code)


def award(table, points, *heroes):
    codes = [each.code for each in heroes]
    return table.gm.post(f"{table.url}stash/", action="hand-out", heroes=codes, xp=points)


def advance(player, hero, level):
    return pick(player, hero, "@advance", str(level), step="level-up")


@pytest.fixture
def counting(table):
    table.switch("advancement", "xp")
    return table


def test_a_milestone_raises_those_named_and_leads_them_to_their_choices(table):
    milestone(table, table.kiera)
    assert (fresh(table.kiera).level, fresh(table.alek).level) == (9, 6)
    assert table.ann.get(table.url).links("level-up")
    assert not table.bob.get(table.url).links("level-up")


def test_the_builders_undo_leaves_a_milestone_standing(table):
    pick(table.ann, table.kiera, "@name", "Kiera the Bold")
    milestone(table, table.kiera)
    pick(table.ann, table.kiera, "@undo")
    assert (fresh(table.kiera).name, fresh(table.kiera).level) == ("Kiera", 9)


def test_a_milestone_brings_back_what_was_chosen_for_that_level(table):
    pick(table.ann, table.kiera, "@recommend")
    chosen = fresh(table.kiera).choices
    pick(table.ann, table.kiera, "@level", "7")
    milestone(table, table.kiera)
    assert (
        fresh(table.kiera).sheet.stats
        == table.kiera.game.sheet(replace(kiera(), choices=chosen, began_at=8)).stats
    )


def test_a_table_has_xp_or_milestones_and_not_both(table):
    assert award(table, 100, table.kiera).status == 422
    table.switch("advancement", "xp")
    assert milestone(table, table.kiera).status == 422


def test_the_page_shows_what_the_level_brought(table):
    page = advance(table.ann, table.kiera, 9)
    assert "New at level 9" in page
    assert "61 → 66" in page


def test_an_old_page_cannot_advance_twice(table):
    advance(table.ann, table.kiera, 9)
    assert advance(table.ann, table.kiera, 9).status == 422
    assert fresh(table.kiera).level == 9


def test_no_one_advances_past_the_top(table):
    pick(table.ann, table.kiera, "@level", "10")
    page = advance(table.ann, table.kiera, 11)
    assert (page.status, fresh(table.kiera).level) == (422, 10)
    assert "Level 10 is the highest" in page


@pytest.mark.parametrize(("points", "level"), [(3499, 8), (3500, 9)])
def test_a_level_takes_its_xp(counting, points, level):
    award(counting, points, counting.kiera)
    advance(counting.ann, counting.kiera, 9)
    assert fresh(counting.kiera).level == level


@pytest.mark.parametrize(("points", "lit"), [(3499, "Done"), (3500, "Advance to level 9")])
def test_the_lit_button_advances_once_the_level_is_earned(counting, points, lit):
    award(counting, points, counting.kiera)
    page = pick(counting.gm, counting.kiera, "@recommend", step="level-up")
    assert re.findall(r'class="\w+ primary"[^>]*>([^<]+)', page.html) == [lit]


def test_xp_is_shared_and_taken_back_in_equal_parts(counting):
    both = counting.kiera, counting.alek
    award(counting, 1001, *both)
    assert [fresh(each).xp for each in both] == [13_500, 8000]
    award(counting, -201, *both)
    assert [fresh(each).xp for each in both] == [13_400, 7900]
    assert "Taken from Kiera and Alek: 100 XP each." in counting.log(counting.ann)


def test_an_empty_xp_field_is_none(counting):
    assert "nothing to hand out" in award(counting, "", counting.kiera)


def test_too_little_xp_is_the_reason_given(counting):
    page = pick(counting.ann, counting.kiera, "@level", "9")
    assert "Level 9 takes 16,500 XP, and Kiera has 13,000." in page


def test_a_player_may_lower_a_level_and_raise_it_again(counting):
    pick(counting.ann, counting.kiera, "@level", "3")
    pick(counting.ann, counting.kiera, "@level", "8")
    assert fresh(counting.kiera).level == 8


def test_the_gm_needs_no_xp(counting):
    advance(counting.gm, counting.kiera, 9)
    assert fresh(counting.kiera).level == 9


@pytest.mark.parametrize(("rule", "gained"), [("xp", 7500 + 50), ("milestones", 0)])
def test_finishing_a_battle_shares_out_what_was_beaten(table, rule, gained):
    table.switch("advancement", rule)
    table.prepare(seen={"goblin": 2})
    table.do(table.gm, "set:damage", "goblin-1", amount=99)
    table.end_battle()
    assert fresh(table.alek).xp == gained


def test_looking_at_an_earlier_level_changes_nothing(table):
    url = table.kiera.get_absolute_url()
    page = table.ann.get(url, level=4)
    assert "Level 4" in page
    assert "Back to level 8" in page
    assert not page.forms
    assert fresh(table.kiera).character == table.kiera.character


def test_the_log_gives_the_xp_that_was_really_taken(counting):
    award(counting, 75, counting.kiera)
    award(counting, 900, counting.alek)
    award(counting, -1000, counting.kiera, counting.alek)
    log = counting.log(counting.ann)
    assert ("Taken from Kiera: 75 XP." in log, "Taken from Alek: 500 XP." in log) == (True, True)
