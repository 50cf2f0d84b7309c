"""A step in a maze through the real server, and the same step after ten thousand more."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

import tomli_w

from rules.core.content.mapped import written_map
from rules.dice import RandomDice
from rules.grid import mazes
from rules.homemade.reading import written
from tests.benchmark.battles import _clear, ask
from tests.benchmark.figures import Figure, against_floor, at_most, floor, timed
from tests.visitor import guest, sample_table

STEPS = int(os.environ.get("MAZE_STEPS", "60"))
LONG = int(os.environ.get("MAZE_LONG", "10000"))
_STORED = "SELECT count(*), sum(length(state) + length(memo) + length(summary) * 2) FROM {}"


def _pack():
    """A generated floor with its walls and doors, and nothing on it to stop a walk."""
    drawn = dict(written(written_map(mazes.generate(1, RandomDice(1)))))
    drawn |= {"features": [], "doors": [{"at": it["at"]} for it in drawn["doors"]], "wandering": 0}
    maze = {"id": "maze", "kind": "maze", "title": "The maze", "map": drawn, "ending": "good"}
    adventure = {"id": "maze", "name": "Maze", "text": "A maze.", "level": 1, "steps": [maze]}
    return {"format": 1, "system": "wizardry", "adventure": [adventure]}


def _table(gm):
    """With five players, and the whole floor on their map."""
    table = sample_table(gm, "wizardry")
    _clear(gm, table)
    asked = gm.upload(f"{table}workshop/import/", tomli_w.dumps(_pack()).encode())
    gm.post(f"{table}workshop/import/", seen=asked.value("seen"), pack=asked.value("pack"))
    players = [guest(gm, table, f"Player {n}") for n in range(5)]
    for player in players[:4]:
        player.post(f"{table}claim/", hero=player.get(table).value("hero"))
    gm.post(f"{table}adventure/start/", adventure="maze")
    gm.post(f"{table}adventure/act/", action="maze-reveal", seen=gm.get(table).value("seen"))
    return table, players


def _watched(gm, table, players):
    """From a player's tap until five other players and the GM have the new page."""
    leader = players[0]
    watchers = [leader.another_window(), *players[1:], gm.another_window()]
    streams = [each.stream(table) for each in watchers]

    def watch(watcher, stream):
        assert stream.wait()
        size = len(watcher.get(table, htmx=True).content)
        return perf_counter(), size

    for watcher, stream in zip(watchers, streams, strict=True):
        stream.skip_backlog()
        watcher.get(table)
    page = leader.get(table)
    with ThreadPoolExecutor(len(watchers)) as pool:
        for at in range(STEPS):
            assert all(each.screen.panels for each in (leader, *watchers))
            yardstick = floor(gm)
            waiting = [pool.submit(watch, *pair) for pair in zip(watchers, streams, strict=True)]
            form = {"action": ("forward", "back")[at % 2], "seen": page.value("seen")}
            started = perf_counter()
            _, page = timed(leader.post, f"{table}adventure/act/", htmx=True, **form)
            times, sizes = zip(*(each.result() for each in waiting), strict=True)
            yield (yardstick, max(times) - started), max(sizes)
            for stream in streams:
                stream.skip_backlog(pause=0.01)
    for stream in streams:
        stream.close()


def _pace(code, steps):
    """To and fro by the function that a request calls, in a process of its own."""
    import django

    django.setup()
    from django.db import transaction

    from fftable.adventures import playing, runs
    from fftable.campaigns.access import TableAccess
    from fftable.campaigns.models import Membership
    from rules.core.actions import Command
    from rules.dice import TableDice

    with transaction.atomic():
        seat = next(it for it in Membership.objects.filter(campaign__code=code) if it.is_gm)
        access = TableAccess(seat)
        for at in range(steps):
            seen = runs.current(access).revision(access)
            playing.act(access, Command(("forward", "back")[at % 2]), seen, TableDice())


def figures(server, gm):
    table, players = _table(gm)
    first, sizes = zip(*_watched(gm, table, players), strict=True)
    yield against_floor("maze: step to six watchers", first, 15)
    yield at_most("maze: most sent to a watcher", max(sizes) / 1000, 10, " kB")
    rows, size = ask(server, _STORED.format("activities_step"))
    paced = [sys.executable, "-m", __name__, table.split("/")[2], str(LONG)]
    subprocess.run(paced, env=server.env | {"FFTABLE_DATA": str(server.data)}, check=True)
    more, larger = ask(server, _STORED.format("activities_step"))
    assert more - rows == LONG
    later = [pair for pair, _ in _watched(gm, table, players)]
    ratios = [median(time / least for least, time in each) for each in (first, later)]
    yield at_most(f"maze: after {LONG:,} steps", ratios[1] / ratios[0], 1.5)
    yield Figure("maze: stored for a step", f"{(larger - size) / LONG / 1000:.2f} kB")


if __name__ == "__main__":
    _pace(sys.argv[1], int(sys.argv[2]))
