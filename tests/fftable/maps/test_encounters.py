"""An encounter on a map."""

import re

import pytest

from rules.core.combat.battle import Foes
from tests.fftable.maps.drawing import draw, file_of, new_map
from tests.fftable.tables import fresh


@pytest.fixture
def plan(table):
    return table.plan(Foes("goblin", 2))


@pytest.fixture
def url(table, plan):
    return new_map(table, at=f"battle/plan/{plan.code}/maps/")


def place(table, url, monster, *squares):
    return [draw(table, url, f"monster:{monster}", (x + 0.5, y + 0.5)) for x, y in squares][-1]


def test_the_line_up_is_placed_first_and_then_grows(table, plan, url):
    place(table, url, "goblin", (5, 5), (6, 5), (7, 5))
    assert fresh(plan).line_up == (Foes("goblin", 3, at=((5, 5), (6, 5), (7, 5))),)


def test_a_big_monster_is_dragged_by_any_of_its_squares(table, plan, url):
    place(table, url, "malboro", (4, 4))
    draw(table, url, "move", (5.5, 5.5), (6.5, 5.5))
    assert fresh(plan).line_up[1].at == ((5, 4),)


@pytest.mark.parametrize(
    ("square", "reason"),
    [((4, 4), "Goblin is in the way"), ((13, 0), "does not fit"), ((0, 0), "party starts")],
)
def test_a_monster_is_refused_where_it_cannot_stand(table, url, square, reason):
    place(table, url, "goblin", (5, 5))
    draw(table, url, "start", (1.5, 1.5))
    assert reason in place(table, url, "malboro", square)


def test_one_that_is_painted_over_stays_in_the_line_up_until_undo_puts_it_back(table, plan, url):
    place(table, url, "goblin", (5, 5))
    assert "No room is left for Goblin" in draw(table, url, "tree", (5.5, 5.5))
    assert fresh(plan).line_up == (Foes("goblin", 2),)
    table.gm.post(url, action="undo")
    assert fresh(plan).line_up == (Foes("goblin", 2, at=((5, 5),)),)


def test_undo_keeps_a_monster_that_the_builder_has_added_since(table, plan, url):
    place(table, url, "goblin", (5, 5))
    table.gm.post(plan.get_absolute_url(), action="add", monster="malboro")
    table.gm.post(url, action="undo")
    assert [each.monster for each in fresh(plan).line_up] == ["goblin", "malboro"]


def test_the_builder_keeps_the_squares_of_those_who_are_left(table, plan, url):
    place(table, url, "goblin", (5, 5), (6, 5))
    table.gm.post(plan.get_absolute_url(), action="group", who="0:goblin", count=1)
    assert fresh(plan).line_up == (Foes("goblin", 1, at=((5, 5),)),)


def test_the_battle_starts_as_it_was_drawn_without_showing_the_hidden(table, url):
    place(table, url, "goblin", (5, 5), (9, 9))
    draw(table, url, "hide", (9.5, 9.5))
    draw(table, url, "start", (1.5, 1.5), (1.5, 2.5))
    assert table.gm.post(url, action="fight").leads_to == table.url
    assert {each.at for each in table.view(table.ann).tokens} == {(1, 1), (1, 2), (5, 5)}
    assert (9, 9) in {each.at for each in table.view().tokens}


def test_an_encounter_gives_up_its_map_to_the_campaign(table, plan, url):
    place(table, url, "goblin", (5, 5))
    table.gm.post(url, action="no-map")
    assert table.campaign.maps.get().name == "New map"
    assert (fresh(plan).battle_map, fresh(plan).line_up) == (None, (Foes("goblin", 2),))


def test_a_map_with_no_monsters_is_put_on_the_table_to_walk(table):
    table.gm.post(new_map(table, "cave"), action="walk")
    assert (table.view().exploring, table.view().map.name) == (True, "A cave")


def test_adding_monsters_makes_an_encounter_with_a_copy(table):
    stored = new_map(table, "clearing")
    copy, before = table.gm.post(stored, action="encounter").leads_to, file_of(table, stored)
    assert file_of(table, copy) == before
    draw(table, copy, "poison", (7.5, 7.5))
    assert file_of(table, stored) == before != file_of(table, copy)


@pytest.mark.parametrize(("button", "mapped"), [("ready", True), ("mapless", False)])
def test_a_ready_encounter_starts_with_or_without_its_map(table, button, mapped):
    sent = {button: "the-toll-bridge", "heroes": table.kiera.code}
    table.gm.submit(f"{table.url}battle/prepare/", **sent)
    assert ('class="ground' in table.ann.get(table.url).html) is mapped


def test_a_ready_encounter_is_tried_out_on_its_map(table):
    table.gm.submit(f"{table.url}battle/prepare/", make="the-toll-bridge")
    tried = table.campaign.prepared_encounters.get()
    assert (tried.battle_map.name, tried.line_up[0].at) == ("The Toll Bridge", ((10, 3),))


def test_the_sample_table_opens_on_its_map_unless_asked_not_to(cid):
    mapped = cid.submit("/tables/sample/", system="ffd20")
    mapless = cid.submit("/tables/sample/", system="ffd20", mapless="on")
    assert ('class="ground' in mapped.html, 'class="ground' in mapless.html) == (True, False)


def test_an_encounter_with_no_monsters_opens_ready_to_add_one(table):
    url = new_map(table, at=f"battle/plan/{table.plan().code}/maps/")
    assert re.search(r'name="tool" value="monster"[^>]* checked', table.gm.get(url).html)
