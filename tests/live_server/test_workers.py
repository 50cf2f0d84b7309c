"""Servers that share one PostgreSQL database, as on two machines. The second has two workers."""

import os
import re
import shutil
import signal
from contextlib import suppress
from json import JSONDecodeError

import pytest

from tests.live_server.goblin import damage, logged_hits, table_with_goblin
from tests.server import Server, soon
from tests.visitor import Visitor, guest

POOL_SIZE = 8


@pytest.fixture(scope="module")
def near(on_postgresql, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    shutil.copy(on_postgresql.data / "secret-key", data)
    with Server(data, DATABASE_URL=on_postgresql.env["DATABASE_URL"]) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def far(on_postgresql):
    return on_postgresql.revived()


@pytest.fixture
def gm(near, far):
    return Visitor(near.port, far.gm.cookies)


@pytest.fixture
def table(gm):
    return table_with_goblin(gm, 999)


@pytest.fixture
def ada(far, gm, table):
    """Plays through the other server."""
    return Visitor(far.port, guest(gm, table, "Ada").cookies)


def listening(visitor, table):
    """As a page does, it tries again while a worker is still finding its database."""
    tries = []

    def opened():
        with suppress(JSONDecodeError):
            tries.append(visitor.stream(table))
            return tries[-1].wait()
        return False

    soon(opened)
    tries[-1].skip_backlog()
    return tries[-1]


def test_an_action_on_one_server_wakes_a_watcher_on_another(gm, table, ada):
    stream = listening(ada, table)
    damage(gm, table, 7)
    assert stream.wait()
    assert "Goblin 1 takes 7 damage" in ada.get(table).text


def test_who_is_connected_is_known_across_servers(gm, table, ada):
    def connected():
        return bool(re.search(r'class="here">Ada', gm.get(table).text))

    assert not connected()
    stream = ada.stream(table)
    soon(connected)
    stream.close()
    soon(lambda: not connected())


def test_removing_a_member_ends_their_stream_on_another_server(gm, table, ada):
    stream = listening(ada, table)
    gm.post(f"{table}members/", action="remove", seat=gm.get(f"{table}members/").value("seat"))
    assert stream.ends()


def test_idle_streams_hold_no_database_connection(postgres, gm, table):
    def connections():
        return postgres.ask("SELECT count(*) FROM pg_stat_activity WHERE usename = 'fftable'")[0]

    before = connections()
    streams = [gm.stream(table) for _ in range(30)]
    assert all(each.wait() for each in streams)
    # On a busy machine a pool grows, when a request begins before the last has been cleared away.
    assert connections() < before + POOL_SIZE


def test_play_goes_on_after_postgresql_restarts_under_open_streams(postgres, gm, table, ada):
    stream = listening(ada, table)
    assert damage(gm, table, 1, token="before") == 200
    with postgres.down():
        assert stream.ends()
        page = ada.get(table)
        assert (page.status, "Back in a moment" in page.text) == (503, True)
    soon(lambda: damage(gm, table, 1, token="before") == 200)
    stream = listening(ada, table)
    soon(lambda: damage(gm, table, 2, token="after") == 200)
    assert stream.wait()
    assert logged_hits(gm, table) == [2, 1]


def test_workers_that_die_are_replaced(far, table, ada):
    workers = [pid for pid in far.pids if b"spawn_main" in far.command_of(pid)]
    assert len(workers) == 2
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    soon(lambda: not set(workers) & set(far.pids))
    assert ada.another_window().get(table).status == 200


def test_ctrl_c_stops_every_worker_with_streams_open(far, table, ada):
    streams = [listening(ada, table) for _ in range(6)]
    assert far.stop() == 0
    soon(lambda: not far.pids)
    assert all(each.ends() for each in streams)
