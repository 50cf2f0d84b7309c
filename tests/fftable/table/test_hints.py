"""A first turn has hints, which can be put away and brought back."""

import pytest

from rules import systems
from tests.fftable.pages import Browser

PLAYERS, GMS = (systems.hints("ffd20")[role] for role in ("player", "gm"))


@pytest.fixture
def battle(table):
    table.prepare(seen={"goblin": 1})
    table.begin(table.kiera.code, "goblin-1", table.alek.code)
    return table


def read(table, count):
    return table.ann.post(f"{table.url}hints/", read=count)


def test_the_player_whose_turn_it_is_and_the_gm_have_their_own(battle):
    assert PLAYERS[0] in battle.ann.get(battle.url)
    assert GMS[0] in battle.gm.get(battle.url)
    assert PLAYERS[0] not in battle.bob.get(battle.url)


def test_one_leads_to_the_next(battle):
    page = read(battle, 1)
    assert [each in page for each in PLAYERS[:2]] == [False, True]


def test_they_stay_away_on_another_device_until_asked_for(battle):
    read(battle, len(PLAYERS))
    assert "No more hints" not in Browser(battle.ann.user).get(battle.url).html
    assert PLAYERS[0] in read(battle, 0)


@pytest.mark.parametrize("count", ["", "-1", "99", "many"])
def test_a_hint_that_is_not_there_is_refused(battle, count):
    assert "There is no such hint." in read(battle, count)
