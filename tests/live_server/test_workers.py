"""Servers that share one PostgreSQL database, as on two machines. The second has two workers."""

import os
import re
import shutil
import signal
import time

import pytest

from tests.live_server.goblin import damage, logged_hits, table_with_goblin
from tests.postgres import cluster
from tests.server import Server
from tests.visitor import Visitor, guest, owner


@pytest.fixture(scope="module")
def database():
    """A cluster of its own, since it is stopped."""
    with cluster() as running:
        yield running


@pytest.fixture(scope="module")
def servers(database, tmp_path_factory):
    folders, url = [tmp_path_factory.mktemp("data") for _ in range(2)], database.url()
    with Server(folders[0], DATABASE_URL=url) as near:
        shutil.copy(folders[0] / "secret-key", folders[1])
        with Server(folders[1], "--workers", "2", DATABASE_URL=url) as far:
            yield near, far
    assert "Traceback" not in near.output + far.output


@pytest.fixture(scope="module")
def gm(servers):
    return owner(servers[0])


@pytest.fixture
def table(gm):
    return table_with_goblin(gm, 999)


@pytest.fixture
def ada(servers, gm, table):
    """Plays through the other server."""
    return Visitor(servers[1].port, guest(gm, table, "Ada").cookies)


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def listening(visitor, table):
    stream = visitor.stream(table)
    stream.skip_backlog()
    return stream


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
    stream.wait()  # The news of the removal itself may come first.
    assert stream.ended or not stream.wait()


def test_idle_streams_hold_no_database_connection(database, gm, table):
    def connections():
        return database.ask("SELECT count(*) FROM pg_stat_activity WHERE usename = 'fftable'")[0]

    before = connections()
    streams = [gm.stream(table) for _ in range(30)]
    assert all(each.wait() for each in streams)
    assert connections() <= before + 1


def test_play_goes_on_after_postgresql_restarts_under_open_streams(database, gm, table, ada):
    stream = listening(ada, table)
    assert damage(gm, table, 1, token="before") == 200
    database.stop()
    try:
        while stream.wait():
            pass
        page = ada.get(table)
        assert (page.status, "Back in a moment" in page.text) == (503, True)
    finally:
        database.start()
    soon(lambda: ada.get(f"{table}ticket/").status == 200 and ada.stream(table).wait())
    soon(lambda: damage(gm, table, 1, token="before") == 200)
    stream = listening(ada, table)
    assert damage(gm, table, 2, token="after") == 200
    assert stream.wait()
    assert logged_hits(gm, table) == [2, 1]


def test_workers_that_die_are_replaced(servers, table, ada):
    far = servers[1]
    for pid in far.pids:
        if b"spawn_main" in far.command_of(pid):
            os.kill(pid, signal.SIGKILL)
    assert ada.another_window().get(table).status == 200


def test_ctrl_c_stops_every_worker_with_streams_open(servers, table, ada):
    far = servers[1]
    soon(lambda: ada.stream(table).wait())
    streams = [ada.stream(table) for _ in range(6)]
    assert far.stop() == 0
    soon(lambda: not far.pids)
    for each in streams:
        while each.wait():
            pass
