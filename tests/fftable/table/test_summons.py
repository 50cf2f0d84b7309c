"""A move, a check and a whisper reach their player on every page."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from fftable.campaigns.models import Entry
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser

POLL = "/tables/summons/"


def title(page):
    return re.search("<title>(.*?)</title>", page.html)[1]


@pytest.fixture
def kieras_turn(table):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    table.begin(table.kiera.code, "goblin-1", table.alek.code)
    return table


def test_a_turn_reaches_every_page_and_its_title(kieras_turn):
    table = kieras_turn
    inside = (f"{table.url}{each}/" for each in ("journal", "stash", "log", "reference"))
    for path in ("/", "/account/", "/rules/destiny/", table.kiera.get_absolute_url(), *inside):
        page = table.ann.get(path)
        assert title(page).startswith("Your move · "), path
        assert f'<a href="{table.url}"><b>Your move</b> <span>Kiera' in page.html, path


def test_nobody_else_is_called(kieras_turn):
    others = (kieras_turn.bob, kieras_turn.gm, Browser(AccountFactory()))
    assert [each.get(POLL).words for each in others] == ["", "", ""]


def test_a_battle_that_was_left_yesterday_calls_nobody(kieras_turn):
    assert "Your move" in kieras_turn.ann.get(POLL)
    Entry.objects.update(created=timezone.now() - timedelta(hours=13))
    kieras_turn.do(kieras_turn.gm, "set:damage", "hidden-1", amount=1)
    assert kieras_turn.ann.get(POLL).words == ""


def test_the_gm_is_called_for_a_monsters_turn(table):
    table.prepare(seen={"goblin": 1})
    table.begin("goblin-1", table.kiera.code, table.alek.code)
    assert "Your move Goblin" in table.gm.get(POLL)


def test_a_tables_own_page_has_no_bar_for_it(kieras_turn):
    assert "To the table" not in kieras_turn.ann.get(kieras_turn.url)


def test_a_hidden_monster_changes_nothing(kieras_turn):
    before = kieras_turn.ann.get(POLL).html
    kieras_turn.do(kieras_turn.gm, "set:damage", "hidden-1", amount=1)
    assert kieras_turn.ann.get(POLL).html == before


def test_a_check_calls_who_is_to_roll_and_keeps_its_number_secret(table):
    check = {"stat": "skill.arcana", "dc": 17, "shown": "outcome", "heroes": [table.kiera.code]}
    table.gm.post(f"{table.url}call/", action="plain", **check)
    words = table.ann.get(POLL).words
    assert words.startswith("Roll a check Arcana")
    assert "17" not in words.partition("·")[0]
    assert table.bob.get(POLL).words == ""


def whisper(table):
    hearer = table.seat_of(table.ann).pk
    table.bob.post(f"{table.url}whisper/", hearer=hearer, whisper="The butler did it")


def test_a_whisper_calls_only_its_hearer_and_is_not_quoted(table):
    whisper(table)
    assert "A whisper from Bob" in table.ann.get(POLL)
    assert "butler" not in table.ann.get(POLL).html
    assert [each.get(POLL).words for each in (table.gm, table.bob)] == ["", ""]


def test_a_whisper_stops_calling_once_the_table_has_shown_it(table):
    whisper(table)
    table.ann.get(table.url)
    assert table.ann.get(POLL).words == ""
    whisper(table)
    assert "A whisper" in table.ann.get(POLL)


def test_with_nothing_under_way_a_poll_asks_only_for_the_session_user_and_seats(
    table, django_assert_num_queries
):
    table.ann.get(POLL)
    with django_assert_num_queries(3):
        table.ann.get(POLL)
