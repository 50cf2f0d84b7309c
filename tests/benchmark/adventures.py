"""An adventure's step through the real server, and a long adventure against a short one."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

import tomli_w

from tests.benchmark.battles import _clear
from tests.benchmark.figures import against_floor, at_most, floor, timed
from tests.visitor import guest, sample_table

STEPS = 60
SHORT, LONG = 15, 500


def _pack(count):
    """Scenes in a row, each of five lines and a gift, so every fifth tap changes the heroes."""
    steps = [
        {
            "id": f"s{at}",
            "kind": "scene",
            "title": f"Scene {at}",
            "notes": f"What lies behind scene {at}.",
            "lines": [{"who": "marta", "text": f"Line {line} of scene {at}."} for line in range(5)],
            "gives": {"money": 4},
        }
        | ({"next": f"s{at + 1}"} if at + 1 < count else {"ending": "good"})
        for at in range(count)
    ]
    cast = [{"id": "marta", "name": "Marta"}]
    adventure = {"id": "road", "name": "Road", "text": "A road.", "level": 1, "cast": cast}
    return {"format": 1, "system": "ffd20", "adventure": [adventure | {"steps": steps}]}


def _table(gm, count):
    """With five players, in the adventure's first scene."""
    table = sample_table(gm)
    _clear(gm, table)
    asked = gm.upload(f"{table}workshop/import/", tomli_w.dumps(_pack(count)).encode())
    gm.post(f"{table}workshop/import/", seen=asked.value("seen"), pack=asked.value("pack"))
    players = [guest(gm, table, f"Player {n}") for n in range(5)]
    for player in players[:4]:
        player.post(f"{table}claim/", hero=player.get(table).value("hero"))
    gm.post(f"{table}adventure/start/", adventure="road")
    assert "Line 0 of scene 0" in players[0].get(table).text
    return table, players


def _watched(gm, table, players):
    """From the GM's tap until five players and the GM's other window have the new page."""
    watchers = [*players, gm.another_window()]
    streams = [each.stream(table) for each in watchers]

    def watch(watcher, stream):
        assert stream.wait()
        watcher.get(table, htmx=True)
        return perf_counter()

    for watcher, stream in zip(watchers, streams, strict=True):
        stream.skip_backlog()
        watcher.get(table, htmx=True)
    page = gm.get(table, htmx=True)
    with ThreadPoolExecutor(len(watchers)) as pool:
        for _ in range(STEPS):
            assert all(each.screen.panels for each in (gm, *watchers))
            yardstick = floor(gm)
            waiting = [pool.submit(watch, *pair) for pair in zip(watchers, streams, strict=True)]
            started, form = perf_counter(), {"action": "next", "seen": page.value("seen")}
            _, page = timed(gm.post, f"{table}adventure/act/", htmx=True, **form)
            yield yardstick, max(each.result() for each in waiting) - started
            for stream in streams:
                stream.skip_backlog(pause=0.01)
    for stream in streams:
        stream.close()


def figures(server, gm):
    short, long = _table(gm, SHORT), _table(gm, LONG)
    requests = {
        "a player's page": lambda table, players: players[0].get(table),
        "the GM's page": lambda table, _: gm.get(table),
    }
    for name, request in requests.items():
        pairs = [[timed(request, *each)[0] for each in (short, long)] for _ in range(STEPS)]
        few, many = (median(each) for each in zip(*pairs, strict=True))
        yield at_most(f"{LONG} steps: {name}", many / few, 1.5, detail=f"{many * 1000:.1f} ms")
    yield against_floor("adventure: step to six watchers", list(_watched(gm, *short)), 25)
