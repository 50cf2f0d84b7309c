"""Races and streams, through the real server on each database."""

import re
from functools import partial

import pytest

from tests.live_server.goblin import damage, hit_points, table_with_goblin, together
from tests.visitor import guest


@pytest.fixture
def table(gm):
    return table_with_goblin(gm, 30)


def test_healthz_answers(gm):
    assert gm.get("/healthz").status == 200


def test_two_windows_deal_damage_together_and_a_resent_request_acts_once(gm, table):
    seven = partial(damage, gm, table, 7, token="one")
    assert together(seven, partial(damage, gm, table, 5, token="two")) == [200, 200]
    assert seven() == 200
    assert hit_points(gm, table) == 18
    assert len(re.findall(r"Goblin 1 takes \d damage", gm.get(f"{table}log/").text)) == 2


def test_of_racing_undos_from_one_page_only_one_acts(gm, table):
    damage(gm, table, 3)
    damage(gm, table, 4)
    seen = gm.get(table).value("seen")
    undos = [
        partial(gm.another_window().post, f"{table}battle/undo/", htmx=True, seen=seen)
        for _ in range(4)
    ]
    assert sorted(each.status for each in together(*undos)) == [200, 409, 409, 409]
    assert hit_points(gm, table) == 27


def test_one_hero_goes_to_only_one_of_two_players_who_race_for_it(gm, table):
    players = [guest(gm, table, name) for name in ("Ada", "Bo")]
    hero = players[0].get(table).value("hero")
    claims = [partial(each.post, f"{table}claim/", htmx=True, hero=hero) for each in players]
    assert sorted(each.status for each in together(*claims)) == [200, 422]


def test_sheets_and_the_table_can_be_written_together(gm, table):
    sheet = re.search(r'href="(/heroes/\w+/)"', gm.get(table).text)[1]
    who = sheet.split("/")[2]
    before = hit_points(gm, table, who)
    rolls = [
        lambda: gm.another_window().post(f"{sheet}roll/", htmx=True, stat="initiative").status
    ] * 5
    assert set(together(*rolls, *[partial(damage, gm, table, 1, who)] * 5)) == {200}
    assert hit_points(gm, table, who) == before - 5


def test_a_stream_hears_public_changes_and_ends_when_its_member_is_removed(gm, table):
    player = guest(gm, table, "Ada")
    stream = player.stream(table)
    assert stream.wait()
    damage(gm, table, 1)
    assert stream.wait()
    gm.post(f"{table}members/", action="remove", seat=gm.get(f"{table}members/").value("seat"))
    assert stream.ends()
    assert player.get(f"{table}ticket/").status == 404
