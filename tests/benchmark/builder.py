"""Changes in the builder, through the real server."""

import html
import random
import re
from statistics import median

from rules import systems
from rules.systems.destiny.library import CLASSES
from tests.benchmark.figures import Figure, against_floor, at_most, floor, timed

HEROES = 8
CHANGES = 4


def new_hero(gm, system):
    """Returns the address of the builder, without a step."""
    return gm.post("/heroes/new/", system=system).location.rsplit("/", 2)[0] + "/"


def _open_picks(page):
    buttons = re.findall(r'<button[^>]* name="pick" value="([^@"][^"]*)"([^>]*)>', page)
    return [html.unescape(code) for code, rest in buttons if "disabled" not in rest]


def _changes(gm, game):
    """Random open options on complete heroes of the top level, by step."""
    chance = random.Random(1)
    steps = [each.key for each in game.builder.STEPS if each.choices and each.key != "charts"]
    timings = {step: [] for step in steps}
    for number in range(HEROES):
        builder = new_hero(gm, game.KEY)
        gm.post(f"{builder}{steps[0]}/", pick="@level", text=game.MAX_LEVEL)
        for step in steps:
            url = f"{builder}{step}/"
            gm.post(url, htmx=True, pick="@recommend")
            for change in range(CHANGES):
                # Renamed, so that the sheet which follows is in no cache.
                page = gm.post(url, htmx=True, pick="@name", text=f"{number} {step} {change}")
                if picks := _open_picks(page.text):
                    pick = chance.choice(picks)
                    timings[step].append((floor(gm), timed(gm.post, url, htmx=True, pick=pick)[0]))
    return {step: pairs for step, pairs in timings.items() if pairs}


def _captures(gm):
    """Random affordable nodes on a level 10 hero of each class. Also gives the partials' sizes."""
    chance = random.Random(1)
    timings, sizes = [], []
    for job in CLASSES:
        builder = new_hero(gm, "destiny")
        gm.post(f"{builder}class/", htmx=True, pick=f"class:{job}")
        page = gm.post(f"{builder}charts/", htmx=True, pick="@level", text=10)
        while nodes := re.findall(r'look=([\w-]+)" class="node \w+ is-open', page.text):
            node = chance.choice(nodes)
            url = f"{builder}charts/?look={node}"
            sizes.append(len(gm.get(url, htmx=True).text.encode()))
            yardstick = floor(gm)
            time, page = timed(gm.post, url, htmx=True, pick=f"way:{node}")
            timings.append((yardstick, time))
        sizes.append(len(gm.post(f"{builder}charts/", htmx=True, pick="@recommend").text.encode()))
    return timings, sizes


def figures(server, gm):
    for game in systems.games():
        changes = _changes(gm, game)
        every = [pair for pairs in changes.values() for pair in pairs]
        yield against_floor(f"{game.KEY}: builder change", every, 5)
        step = max(changes, key=lambda each: median(time for _, time in changes[each]))
        yield Figure(*against_floor(f"  slowest step: {step}", changes[step], 5)[:2])
    captures, sizes = _captures(gm)
    yield against_floor("destiny: capture", captures, 5)
    yield at_most("destiny: largest chart partial", max(sizes) / 1000, 60, " kB")
