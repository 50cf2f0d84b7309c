"""A maze through the real server: two who steer at once, and a restart."""

import signal
from functools import partial

import pytest

from tests.live_server.goblin import together
from tests.visitor import act, sample_table


@pytest.fixture
def server(on_sqlite):
    return on_sqlite.revived()


def _in_a_maze(gm):
    table = sample_table(gm, "wizardry")
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/finish/")
    assert gm.post(f"{table}adventure/improvise/", action="maze", depth=1).status == 302
    return table


def test_of_racing_turns_one_is_made_and_a_restart_loses_neither_it_nor_a_note(server, gm):
    table = _in_a_maze(gm)
    url, seen = f"{table}adventure/act/", gm.get(table).value("seen")
    turn = {"htmx": True, "action": "left", "seen": seen}
    turns = [partial(gm.another_window().post, url, **turn) for _ in range(3)]
    assert sorted(each.status for each in together(*turns)) == [200, 409, 409]
    gm.post(url, action="note", to="3,4", text="A draught here", seen=seen)
    seen = gm.get(table).value("seen")
    server.stop(signal.SIGKILL)
    server.start()
    page = gm.another_window().get(table)
    assert (page.value("seen"), "A draught here" in page.text) == (seen, True)
