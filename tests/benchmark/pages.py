"""Timings through the real server. Each is paired with a floor request made just before it."""

import html
import random
import re
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from rules.systems.destiny.library import CLASSES
from tests.veterans import veterans_table
from tests.visitor import act, guest

STEPS = ("race", "class", "abilities", "skills", "feats", "powers", "equipment", "details")
HEROES = 12
CHANGES = 4
BATTLES = 4
ACTIONS = 30
WATCHERS = 6


def floor(visitor):
    started = perf_counter()
    assert visitor.get("/floor").status == 200
    return perf_counter() - started


def _open_picks(page):
    buttons = re.findall(r'<button[^>]* name="pick" value="([^@"][^"]*)"([^>]*)>', page)
    return [html.unescape(code) for code, rest in buttons if "disabled" not in rest]


def builder_changes(gm):
    """Random open options on complete level 10 heroes. Each is renamed first, so none is cached."""
    chance = random.Random(1)
    timings = {step: [] for step in STEPS}
    for number in range(HEROES):
        builder = gm.post("/heroes/new/", system="ffd20").location.removesuffix("race/")
        gm.post(f"{builder}race/", htmx=True, pick="@level", text=10)
        for step in STEPS:
            url = f"{builder}{step}/"
            gm.post(url, htmx=True, pick="@recommend")
            for change in range(CHANGES):
                page = gm.post(url, htmx=True, pick="@name", text=f"{number} {step} {change}")
                pick = chance.choice(_open_picks(page.text))
                yardstick, started = floor(gm), perf_counter()
                assert gm.post(url, htmx=True, pick=pick).status == 200
                timings[step].append((yardstick, perf_counter() - started))
    return timings


def captures(gm):
    """Random affordable nodes on a level 10 hero of each class. Also gives the partials' sizes."""
    chance = random.Random(1)
    timings, sizes = [], []
    for job in CLASSES:
        builder = gm.post("/heroes/new/", system="destiny").location.removesuffix("class/")
        gm.post(f"{builder}class/", htmx=True, pick=f"class:{job}")
        page = gm.post(f"{builder}charts/", htmx=True, pick="@level", text=10)
        while nodes := re.findall(r'look=([\w-]+)" class="node \w+ is-open', page.text):
            node = chance.choice(nodes)
            sizes.append(len(gm.get(f"{builder}charts/?look={node}", htmx=True).text.encode()))
            yardstick, started = floor(gm), perf_counter()
            page = gm.post(f"{builder}charts/?look={node}", htmx=True, pick=f"way:{node}")
            timings.append((yardstick, perf_counter() - started))
            assert page.status == 200
        page = gm.post(f"{builder}charts/", htmx=True, pick="@recommend")
        sizes.append(len(page.text.encode()))
    return timings, sizes


def _next_action(page):
    """The first attack that is open, on its first target; failing that, the end of the turn."""
    forms = re.findall(r"<form data-key=\"(?!hidden).*?</form>", page, re.S)
    attacks = (it for it in forms if "data-forecast" in it and "Standard action" in it)
    attack = next((it for it in attacks if re.search(r'"targets" value="[^"]*"(?! dis)', it)), None)
    form = attack or next(it for it in forms if 'value="end-turn"' in it)
    fields = re.findall(r'name="(action|who|seen|targets|ally)" value="([^"]*)"(?! disabled)', form)
    return dict(reversed(fields))


def battle_actions(gm):
    """From sending an attack or an end of turn until five players and the GM have the new page."""
    timings = []
    for _ in range(BATTLES):
        table, _ = veterans_table(gm)
        watchers = [guest(gm, table, f"Player {n}") for n in range(WATCHERS - 1)]
        for watcher in watchers[:4]:
            watcher.post(f"{table}claim/", hero=watcher.get(table).value("hero"))
        watchers.append(gm.another_window())
        act(gm, table, action="begin")
        timings += _watched(gm, table, watchers)
    return timings


def _watched(gm, table, watchers):
    streams = [each.stream(table) for each in watchers]
    for stream in streams:
        stream.skip_backlog()

    def watch(watcher, stream):
        assert stream.wait()
        return watcher.get(table, htmx=True), perf_counter()

    page = gm.get(table, htmx=True)
    with ThreadPoolExecutor(WATCHERS) as pool:
        for _ in range(ACTIONS):
            fields, yardstick = _next_action(page.text), floor(gm)
            waiting = [pool.submit(watch, *pair) for pair in zip(watchers, streams, strict=True)]
            started = perf_counter()
            page = gm.post(f"{table}battle/act/", htmx=True, **fields)
            assert page.status == 200
            seen = [each.result() for each in waiting]
            assert seen[-1][0].value("seen") == page.value("seen")
            yield yardstick, max(at for _, at in seen) - started
    for stream in streams:
        stream.connection.close()
