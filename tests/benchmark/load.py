"""Many tables playing at once, on PostgreSQL with two workers."""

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

import psycopg

from rules import systems
from rules.dice import RandomDice
from tests.benchmark.battles import form_of, present
from tests.benchmark.figures import Figure, at_most
from tests.benchmark.servers import benchmarked, kilobytes
from tests.postgres import cluster
from tests.visitor import act, guest, sample_table

TABLES = 100
GAP = 10
TURNS = 12
# Tables that each play by themselves, before the load and again after it.
ALONE = 8


class Table:
    """Four players and a second window of the GM's, who each fetch the page when told to.

    Every request has a connection of its own, as after ten idle seconds or behind a proxy.
    """

    def __init__(self, gm, database):
        self.gm, self.url, self.database = gm.another_window(), sample_table(gm), database
        (self.activity,) = self.ask("SELECT max(id) FROM activities_activity")
        self.watchers = [guest(gm, self.url, f"Player {n}") for n in range(4)]
        for each in self.watchers:
            each.post(f"{self.url}claim/", hero=each.get(self.url).value("hero"))
        self.watchers.append(gm.another_window())
        act(self.gm, self.url, action="begin")
        self.seen, self.open = SimpleQueue(), True
        self.expected_steps = self.steps()
        self.move = self._next_public_move()

    def ask(self, query):
        return self.database.execute(query).fetchone()

    def steps(self):
        query = f"SELECT count(*) FROM activities_step WHERE activity_id = {self.activity}"
        return self.ask(query)[0]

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
            asked = time.perf_counter()
            status = watcher.get(self.url, htmx=True).status
            self.seen.put((watcher, status, asked, time.perf_counter()))
            watcher.connection.close()

    def _send(self, move):
        assert self.gm.post(f"{self.url}battle/act/", htmx=True, **move).status == 200
        self.gm.connection.close()
        self.expected_steps += 1

    def _next_public_move(self):
        """The policy's, or None at the battle's end. Moves that no player sees are not timed."""
        while True:
            battle, seen = present(self.ask, systems.game("ffd20"), self.activity)
            if battle.over:
                return None
            command = battle.suggest()
            if any(each.public for each in battle.apply(command, RandomDice()).lines):
                return form_of(command, seen)
            self._send(form_of(command, seen))

    def act(self):
        """Returns the time until the last watcher has the page that this move made it ask for."""
        started, shown = time.perf_counter(), {}
        self._send(self.move)
        while len(shown) < len(self.watchers):
            watcher, status, asked, at = self.seen.get(timeout=60)
            assert status == 200
            if asked > started:
                shown.setdefault(watcher, at)
        self.move = self._next_public_move()
        return max(shown.values()) - started

    def play(self, start, gap):
        timings = []
        for turn in range(TURNS):
            time.sleep(max(start + turn * gap - time.monotonic(), 0.2))
            timings += [self.act()] if self.move else []
        return timings


def _alone(tables):
    return [each for table in tables for each in table.play(0, 0)]


def _together(tables):
    chance, now = random.Random(1), time.monotonic()
    starts = [now + chance.uniform(0, GAP) for _ in tables]
    with ThreadPoolExecutor(len(tables)) as pool:
        played = pool.map(lambda table, start: table.play(start, GAP), tables, starts)
        return _p95([it for each in played for it in each])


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
        psycopg.connect(database.url(), autocommit=True) as connection,
    ):
        tables = [Table(gm, connection) for _ in range(TABLES)]
        yield from _idle(server, database, tables)
        for each in tables:
            each.watch()
        # The pages that are fetched as everyone arrives would make one table alone seem slow.
        time.sleep(GAP)
        before = _alone(tables[-2 * ALONE : -ALONE])
        half, whole = _together(tables[: TABLES // 2]), _together(tables)
        alone = _p95(before + _alone(tables[-ALONE:]))
        detail = f"{half * 1000:.0f} ms, alone {alone * 1000:.0f}"
        yield at_most(f"{TABLES // 2} tables: 95th percentile", half / alone, 3, detail=detail)
        measured = f"{whole / alone:.1f}× ({whole * 1000:.0f} ms)"
        yield Figure(f"{TABLES} tables: 95th percentile", measured)
        faulty = sum(each.steps() != each.expected_steps for each in tables)
        faulty += server.output.count("Traceback")
        yield Figure("errors, lost or doubled actions", str(faulty), "none", not faulty)
        yield Figure("memory of both workers", f"{kilobytes(server) / 1000:.0f} MB")
        for each in tables:
            each.open = False
