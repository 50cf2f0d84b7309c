"""What one person's heaviest requests cost another table."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from statistics import median
from tempfile import TemporaryDirectory

from rules.files.packs import write_pack
from tests.benchmark import heavy_files, heavy_text
from tests.benchmark.figures import Figure, at_most, timed
from tests.benchmark.servers import benchmarked, peak_megabytes
from tests.live_server.goblin import together
from tests.rules.test_bounds import BOMB, SWARM, pest
from tests.visitor import act, guest, sample_table, start_with

PAUSE = 0.05
AT_ONCE = 8


class OtherTable:
    """A player who takes a wound and heals it, turn about."""

    def __init__(self, gm):
        self.url = sample_table(gm)
        self.player = guest(gm, self.url, "Ann")
        self.hero = self.player.get(self.url).value("hero")
        self.player.post(f"{self.url}claim/", hero=self.hero)
        act(gm, self.url, action="begin")
        self.hurt = False

    def act(self):
        time.sleep(PAUSE)
        self.hurt = not self.hurt
        form = {"action": "set:damage" if self.hurt else "set:heal", "who": self.hero, "amount": 1}
        return timed(self.player.post, f"{self.url}battle/act/", htmx=True, **form)[0]

    def during(self, deed):
        with ThreadPoolExecutor(1) as pool:
            doing, timings = pool.submit(deed), [self.act()]
            while not doing.done():
                timings.append(self.act())
            doing.result()
        return timings


def _at_once(gm, request):
    """`request` is given a window and its number."""
    windows = enumerate(gm.another_window() for _ in range(AT_ONCE))
    replies = together(*(partial(request, window, at) for at, window in windows))
    assert all(each.status < 500 for each in replies)


def _journal(gm):
    url = f"{sample_table(gm)}journal/"

    def preview(name, window, at):
        return window.post(
            f"{url}new/", htmx=True, preview="yes", text=heavy_text.markdown(at)[name]
        )

    for name in heavy_text.markdown():
        yield f"8 previews: {name}", partial(_at_once, gm, partial(preview, name))
    base, stored, sent = heavy_text.stale_save()
    note = gm.post(f"{url}new/", title="Lore", text=stored, readers="all").location
    form = {"title": "Lore", "base_title": "Lore", "readers": "all", "base_readers": "all"}
    form |= {"text": sent, "base_text": base}
    yield "8 stale saves", partial(_at_once, gm, lambda it, _: it.post(f"{note}edit/", **form))


def _dice(gm):
    table = sample_table(gm)

    def roll(window, _):
        return [window.post(f"{table}roll/", htmx=True, expression="1000d1000") for _ in range(5)][
            -1
        ]

    yield "40 rolls of 1000d1000", partial(_at_once, gm, roll)
    yield "8 of that page", partial(_at_once, gm, lambda it, _: it.get(table))
    odds = f"{table}odds/?expression=%dd10kh5"
    yield "8 odds charts", partial(_at_once, gm, lambda it, at: it.get(odds % (at + 10)))


def _infested(gm, monster, count):
    table = sample_table(gm)
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/finish/")
    heavy_files.import_pack(gm, table, write_pack("ffd20", [pest("ffd20", monster)]).encode())
    start_with(gm, table, "goblin")
    act(gm, table, action="add", monster="home-pest", count=count)
    return table


def _monsters(gm):
    for count in (9, 35):
        table = _infested(gm, BOMB, count)
        hit = {"action": "set:damage", "who": "home-pest-1", "amount": 1}
        yield f"{count} bombs that revive", partial(act, gm, table, **hit)
    yield "35 that hurt each other", partial(act, gm, _infested(gm, SWARM, 35), action="begin")


def _refusals():
    """The server's peak so far, as each file in turn is refused."""
    with TemporaryDirectory() as data, benchmarked(data) as (server, gm):
        for build in heavy_files.REFUSED:
            assert not heavy_files.import_campaign(gm, build())
            yield at_most(f"peak after {build.__name__}", peak_megabytes(server), 300, " MB")


def figures():
    yield from _refusals()
    with TemporaryDirectory() as data, benchmarked(data) as (_, gm):
        other = OtherTable(gm)
        usual = median(other.act() for _ in range(60))
        yield Figure("another table's usual action", f"{usual * 1000:.0f} ms")
        for name, deed in chain(_journal(gm), _dice(gm), _monsters(gm), heavy_files.deeds(gm)):
            timings = other.during(deed)
            detail = f"slowest of {len(timings)}; median {median(timings) / usual:.1f}×"
            yield at_most(name, max(timings) / usual, 10, detail=detail)
