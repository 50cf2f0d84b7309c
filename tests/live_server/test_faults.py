"""Whatever goes wrong, each action that was acknowledged is there exactly once."""

import http.client
import signal
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

from tests.live_server.goblin import hit_points, logged_hits, table_with_goblin
from tests.server import PATIENCE

HP = 9999
# A plain form is answered with a redirect, which spares drawing hundreds of pages.
DONE = 302


@pytest.fixture
def table(gm):
    return table_with_goblin(gm, HP)


def hit(gm, table, amount):
    """Each amount is one form, so the log tells which forms were acted on and how often."""
    fields = {"action": "set:damage", "who": "goblin-1", "amount": amount, "token": amount}
    try:
        return gm.another_window().post(f"{table}battle/act/", **fields).status
    except (OSError, http.client.HTTPException):
        return None


def test_400_racing_and_repeated_commands_each_count_once(gm, table):
    amounts = [*range(1, 101)] * 4
    Random(0).shuffle(amounts)
    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(lambda each: hit(gm, table, each), amounts)) == {DONE}
    assert sorted(logged_hits(gm, table)) == [*range(1, 101)]
    assert hit_points(gm, table) == HP - 5050


def test_a_server_killed_in_a_burst_keeps_what_it_acknowledged(server, gm, table):
    amounts, killed = range(1, 41), Event()

    def send(amount):
        # The last is held back, so that however the threads fall the burst is cut short.
        if amount == amounts[-1]:
            killed.wait(PATIENCE)
        status = hit(gm, table, amount)
        if amount == 20:
            server.stop(signal.SIGKILL)
            killed.set()
        return status

    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(send, amounts)
        acknowledged = {n for n, status in zip(amounts, statuses, strict=True) if status == DONE}
    server.start()
    kept = logged_hits(gm, table)
    assert 20 in acknowledged < set(amounts)
    assert acknowledged <= set(kept)
    assert hit_points(gm, table) == HP - sum(kept)

    # Nobody knows which of the rest arrived, so everyone sends everything again.
    assert {hit(gm, table, each) for each in amounts} == {DONE}
    assert sorted(logged_hits(gm, table)) == [*amounts]
    assert hit_points(gm, table) == HP - sum(amounts)
    assert "/setup/" not in server.output
