"""Battles through the real server, played by the simulator's policy."""

import re
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median
from time import perf_counter

from rules import systems
from rules.core.actions import GM
from rules.core.activity import Snapshot, digests_in
from rules.dice import RandomDice
from tests.benchmark.figures import Figure, against_floor, at_most, floor, timed
from tests.visitor import act, guest, sample_table, start_with

ACTIONS = 60
ROUNDS = 20


def ask(server, query):
    with closing(sqlite3.connect(server.data / "fftable.sqlite3")) as database, database:
        return database.execute(query).fetchone()


def _present(server, game):
    (activity,) = ask(server, "SELECT max(id) FROM activities_activity")
    return present(partial(ask, server), game, activity)


def present(ask, game, activity):
    """The battle as it stands, and what the GM's forms say that they saw of it."""
    query = f"SELECT id, state FROM activities_step WHERE activity_id = {activity} ORDER BY id DESC"
    seen, packed = ask(f"{query} LIMIT 1")
    state = zlib.decompress(packed).decode()
    query = f"SELECT text FROM activities_block WHERE activity_id = {activity} AND digest = "
    blocks = {
        digest: zlib.decompress(*ask(f"{query}'{digest}'")).decode()
        for digest in set(digests_in(state))
    }
    return game.combat.read_battle(Snapshot(state, blocks)), seen


def form_of(command, seen):
    values = {name: command.many(name) for name, _ in command.values}
    return {**values, "action": command.action, "who": command.who, "seen": seen}


def _clear(gm, table):
    act(gm, table, action="end", ending="over")
    gm.post(f"{table}battle/finish/")


def party_of(gm, game, level, size=4):
    """A table with no battle on it, and the codes of its heroes."""
    table = sample_table(gm, game.KEY)
    _clear(gm, table)
    for _ in range(size - 4):
        gm.post(f"{table}build/")
    heroes = list(dict.fromkeys(re.findall(r'href="/heroes/(\w+)/', gm.get(table).text)))
    for hero in heroes:
        for pick in ("@level", "@recommend"):
            gm.post(f"/heroes/{hero}/build/{game.builder.STEPS[0].key}/", pick=pick, text=level)
    assert len(heroes) == size
    return table, heroes


def seated(gm, table, heroes):
    """Five players, who play as many of the heroes, and a second window of the GM's."""
    watchers = [*(guest(gm, table, f"Player {n}") for n in range(5)), gm.another_window()]
    for watcher, hero in zip(watchers, heroes, strict=False):
        watcher.post(f"{table}claim/", hero=hero)
    return watchers


def _ready_battle(server, gm, game):
    ready = max(game.encounters(), key=lambda each: each.level)
    table, heroes = party_of(gm, game, ready.level)
    watchers = seated(gm, table, heroes)
    gm.post(f"{table}battle/prepare/", ready=ready.id, heroes=heroes)
    return watched(server, gm, game, table, watchers, lambda battle: (battle.suggest(), True))


def watched(server, gm, game, table, watchers, choose):
    """From sending an action until all the watchers have the new page.

    `choose` gives the next command, and whether to time it. With each timing come the sizes of
    what the players were sent.
    """
    streams = [each.stream(table) for each in watchers]

    def watch(watcher, stream):
        assert stream.wait()
        return watcher.get(table, htmx=True), perf_counter()

    quiet, left = False, ACTIONS
    with ThreadPoolExecutor(len(watchers)) as pool:
        while left and not (now := _present(server, game))[0].over:
            command, wanted = choose(now[0])
            if not (wanted and any(it.public for it in now[0].apply(command, RandomDice()).lines)):
                gm.post(f"{table}battle/act/", **form_of(command, now[1]))
                quiet = False
                continue
            for at, stream in enumerate(() if quiet else streams):
                stream.skip_backlog(pause=0 if at else 0.1)
            # A browser has drawn each change before the next, those that are not timed too.
            for watcher in () if quiet else watchers:
                watcher.get(table, htmx=True)
            assert all(each.screen.panels for each in (gm, *watchers))
            quiet, left, yardstick = True, left - 1, floor(gm)
            waiting = [pool.submit(watch, *pair) for pair in zip(watchers, streams, strict=True)]
            started = perf_counter()
            _, page = timed(gm.post, f"{table}battle/act/", htmx=True, **form_of(command, now[1]))
            seen = [each.result() for each in waiting]
            assert seen[-1][0].value("seen") == page.value("seen")
            sizes = [len(reply.screen.sent.encode()) for reply, _ in seen[:-1]]
            yield (yardstick, max(at for _, at in seen) - started), sizes
    for stream in streams:
        stream.close()


def _wizardry_rounds(server, gm):
    """The first round of six heroes against twelve monsters in three groups, all at level 5."""
    game = systems.game("wizardry")
    table, heroes = party_of(gm, game, 5, size=6)
    for number, hero in enumerate(heroes):
        gm.post(f"{table}party/", action="lend", hero=hero)
        guest(gm, table, f"Player {number}").post(f"{table}claim/", hero=hero)
    monsters = sorted(game.content()["monsters"], key=lambda each: abs(each.facts["level"] - 4))
    start_with(gm, table, *[each.entry.id for each in monsters[:3]] * 4)
    while (command := (now := _present(server, game))[0].suggest()).who:
        gm.post(f"{table}battle/act/", **form_of(command, now[1]))
    for _ in range(ROUNDS):
        battle, seen = _present(server, game)
        form, yardstick = form_of(command, seen), floor(gm)
        yield yardstick, timed(gm.post, f"{table}battle/act/", htmx=True, **form)[0]
        assert len(battle.view(GM).rows) == 18
        assert _present(server, game)[0].view(GM).moment != battle.view(GM).moment
        gm.post(f"{table}battle/undo/", seen=_present(server, game)[1])


def figures(server, gm):
    for game in systems.games():
        (first,), timings = ask(server, "SELECT coalesce(max(id), 0) FROM activities_step"), []
        while len(timings) < ACTIONS:
            timings += _ready_battle(server, gm, game)
        yield against_floor(f"{game.KEY}: action to six watchers", [it for it, _ in timings], 25)
        sent = median(size for _, sizes in timings for size in sizes)
        yield at_most(f"{game.KEY}: sent to a player", sent / 1000, 15, " kB")
        (most,) = ask(server, f"SELECT max(length(state)) FROM activities_step WHERE id > {first}")
        yield Figure(f"{game.KEY}: largest stored step", f"{most / 1000:.1f} kB")
    yield against_floor("wizardry: round of 6 against 12", list(_wizardry_rounds(server, gm)), 6)
