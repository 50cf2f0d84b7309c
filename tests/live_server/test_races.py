"""Two requests that want one hero at the same moment, on PostgreSQL."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.server import soon
from tests.visitor import guest

_WAITING = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


@pytest.fixture
def server(on_postgresql):
    return on_postgresql.revived()


@pytest.fixture
def race(server):
    """Holds a hero's row until each request in turn is waiting, and then lets them all go."""
    url = server.env["DATABASE_URL"]

    def run(code, *requests):
        with (
            ThreadPoolExecutor() as pool,
            psycopg.connect(url, autocommit=True) as watcher,
            psycopg.connect(url) as gate,
        ):
            gate.execute("SELECT 1 FROM characters_hero WHERE code = %s FOR UPDATE", [code])
            sent = []
            for request in requests:
                sent.append(pool.submit(request))
                soon(lambda: watcher.execute(_WAITING).fetchone()[0] == len(sent))
        return [each.result() for each in sent]

    return run


def new_table(gm):
    return gm.post("/tables/new/", name="Race", system="ffd20").location


def code_in(url):
    return re.search(r"/heroes/(\w+)/", url)[1]


@pytest.fixture
def table(gm):
    return new_table(gm)


@pytest.fixture
def ada(gm, table):
    return guest(gm, table, "Ada")


@pytest.fixture
def hero(ada, table):
    """Ada's, finished and in the party."""
    builder = ada.post(f"{table}build/").location
    for pick in ("@recommend", "@finish"):
        assert ada.post(builder, pick=pick).status == 302
    return code_in(builder)


def sends(visitor, path, **fields):
    return partial(visitor.another_window().post, path, htmx=True, **fields)


def deletes(visitor, hero):
    return sends(visitor, f"/heroes/{hero}/delete/")


def seat_of_ada(gm, table):
    return re.findall(r'name="seat" value="(\d+)"', gm.get(f"{table}members/").text)[-1]


@pytest.mark.parametrize(
    ("path", "fields", "status"),
    [
        ("party/", {"action": "dismiss"}, 422),
        ("lend/", {"action": "loan"}, 422),
        ("stash/", {"action": "hand-out", "coin": 5}, 422),
        ("battle/prepare/", {"ready": "trouble-in-the-turnips"}, 422),
        ("members/", {"action": "remove"}, 200),
    ],
    ids=["take off", "lend", "hand out", "start a battle", "remove the member"],
)
def test_a_hero_who_is_being_deleted_is_gone_for_the_gm(
    race, gm, table, ada, hero, path, fields, status
):
    seat = seat_of_ada(gm, table)
    form = sends(gm, table + path, hero=hero, heroes=hero, seat=seat, to=seat, **fields)
    deleted, answer = race(hero, deletes(ada, hero), form)
    assert (deleted.status, answer.status) == (200, status)
    assert ada.get(f"/heroes/{hero}/").status == 404


def test_a_hero_who_is_being_taken_off_is_deleted_away_from_the_table(race, gm, table, ada, hero):
    taking = sends(gm, f"{table}party/", action="dismiss", hero=hero)
    assert [each.status for each in race(hero, taking, deletes(ada, hero))] == [200, 200]
    assert gm.get(f"{table}log/").text.count("leaves the party.") == 1


@pytest.mark.parametrize("change", ["delete", "level"])
def test_a_hero_who_is_going_into_battle_is_not_changed(race, gm, table, ada, hero, change):
    starting = sends(gm, f"{table}battle/prepare/", ready="trouble-in-the-turnips", heroes=hero)
    levelling = sends(gm, f"/heroes/{hero}/build/race/", pick="@level", text=2)
    race(hero, starting, deletes(ada, hero) if change == "delete" else levelling)
    sheet = ada.get(f"/heroes/{hero}/").text
    assert ("is in a battle." in sheet, "Level 1 " in sheet) == (True, True)


@pytest.fixture
def spare(gm):
    return code_in(gm.post("/heroes/new/", system="ffd20").location)


def brings(gm, table, hero):
    return sends(gm, f"{table}party/", action="bring", hero=hero)


def test_a_hero_brought_to_two_tables_at_once_joins_the_first(race, gm, table, spare):
    first, second = race(spare, brings(gm, table, spare), brings(gm, new_table(gm), spare))
    assert (first.status, second.status, "is at another table." in second.text) == (200, 422, True)


def test_a_hero_who_is_being_deleted_is_not_brought(race, gm, table, spare):
    _, brought = race(spare, deletes(gm, spare), brings(gm, table, spare))
    assert (brought.status, "no longer among yours" in brought.text) == (422, True)


def test_a_hero_who_is_being_deleted_is_not_made_an_ally(race, gm, table, spare):
    brings(gm, table, spare)()
    marking = sends(gm, f"{table}allies/", action="ally", hero=spare)
    assert [each.status for each in race(spare, deletes(gm, spare), marking)] == [200, 422]


def test_an_account_is_deleted_while_its_hero_is(race, gm, table, ada, hero):
    leaving = sends(ada, "/account/delete/", word="delete")
    assert [each.status for each in race(hero, deletes(ada, hero), leaving)] == [200, 302]
    assert "Ada leaves the table." in gm.get(f"{table}log/").text
