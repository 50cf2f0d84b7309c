"""A hundred tables at once, on PostgreSQL with two workers."""

import random
import re
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from statistics import quantiles
from threading import Thread

from tests.benchmark.figures import Figure, at_most
from tests.benchmark.servers import benchmarked, kilobytes
from tests.live_server.goblin import hit_points, logged_hits, table_with_goblin
from tests.postgres import cluster
from tests.visitor import guest

TABLES = 100
GAP = 10
TURNS = 12
HP = 9999


class Table:
    """Four players and a second window of the GM's, who each fetch the page when told to.

    Every request has a connection of its own, as after ten idle seconds or behind a proxy.
    """

    def __init__(self, gm):
        self.gm, self.url = gm.another_window(), table_with_goblin(gm, HP)
        self.watchers = [guest(gm, self.url, f"Player {n}") for n in range(4)]
        for each in self.watchers:
            each.post(f"{self.url}claim/", hero=each.get(self.url).value("hero"))
        self.watchers.append(gm.another_window())
        self.seen, self.sent, self.open = SimpleQueue(), 0, True

    def connect(self):
        self.streams = [each.stream(self.url) for each in self.watchers]
        for each in (self.gm, *self.watchers):
            each.connection.close()

    def watch(self):
        for pair in zip(self.watchers, self.streams, strict=True):
            pair[1].skip_backlog(pause=0)
            Thread(target=self._watch, args=pair, daemon=True).start()

    def _watch(self, watcher, stream):
        while stream.wait() and self.open:
            self.seen.put((watcher, watcher.get(self.url, htmx=True), time.perf_counter()))
            watcher.connection.close()

    def act(self):
        """Returns the time until the last watcher has a page that shows this very hit."""
        self.sent += 1
        fields = {"action": "set:damage", "who": "goblin-1", "amount": self.sent}
        started = time.perf_counter()
        assert self.gm.post(f"{self.url}battle/act/", htmx=True, **fields).status == 200
        self.gm.connection.close()
        shown = {}
        while len(shown) < len(self.watchers):
            # A page may also be fetched for another reason, such as someone's arrival.
            watcher, page, at = self.seen.get(timeout=30)
            assert page.status == 200
            if f"takes {self.sent} damage" in page.text:
                shown.setdefault(watcher, at)
        return max(shown.values()) - started

    def play(self, start):
        timings = []
        for turn in range(TURNS):
            time.sleep(max(start + turn * GAP - time.monotonic(), 0))
            timings.append(self.act())
        return timings

    def is_whole(self):
        hits = list(range(self.sent, 0, -1))
        found = logged_hits(self.gm, self.url), hit_points(self.gm, self.url)
        return found == (hits, HP - sum(hits))


def _alone(table):
    return [(time.sleep(0.2), table.act())[1] for _ in range(100)]


def _p95(timings):
    return quantiles(timings, n=20)[-1]


def _held(server, database):
    """Threads, database connections and kilobytes."""
    time.sleep(1)
    status = subprocess.check_output(
        ["ps", "-o", "nlwp=", "-g", str(server.process.pid)], text=True
    )
    connections = database.ask("SELECT count(*) FROM pg_stat_activity WHERE usename = 'fftable'")
    return sum(map(int, re.findall(r"\d+", status))), connections[0], kilobytes(server)


def _idle(server, database, tables):
    before = _held(server, database)
    for each in tables:
        each.connect()
    threads, connections, size = (
        b - a for a, b in zip(before, _held(server, database), strict=True)
    )
    count = 5 * len(tables)
    # A pool may grow by a connection, or a thread be caught ending, whatever the streams do.
    cost = f"{threads:+} threads, {connections:+} connections"
    yield Figure(f"{count} idle streams", cost, "none each", max(threads, connections) < 5)
    yield at_most("an idle stream", size / count, 100, " kB")


def figures():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with (
        cluster() as database,
        tempfile.TemporaryDirectory() as data,
        benchmarked(data, "--workers", "2", DATABASE_URL=database.url()) as (server, gm),
    ):
        tables = [Table(gm) for _ in range(TABLES)]
        yield from _idle(server, database, tables)
        for each in tables:
            each.watch()
        # The pages that are fetched as everyone arrives would make one table alone seem slow.
        time.sleep(GAP)
        before = _alone(tables[0])
        chance, now = random.Random(1), time.monotonic()
        starts = [now + chance.uniform(0, GAP) for _ in tables]
        with ThreadPoolExecutor(TABLES) as pool:
            loaded = _p95([it for each in pool.map(Table.play, tables, starts) for it in each])
        alone = _p95(before + _alone(tables[1]))
        detail = f"{loaded * 1000:.0f} ms, alone {alone * 1000:.0f}"
        yield at_most(f"{TABLES} tables: 95th percentile", loaded / alone, 3, detail=detail)
        faulty = sum(not each.is_whole() for each in tables) + server.output.count("Traceback")
        yield Figure("errors, lost or doubled actions", str(faulty), "none", not faulty)
        yield Figure("memory of both workers", f"{kilobytes(server) / 1000:.0f} MB")
        for each in tables:
            each.open = False
