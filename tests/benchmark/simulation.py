"""The cost of one simulated action, in calls of the d20 library. Run it to see just that."""

import gc
import sys
import tracemalloc
from collections import deque
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time
from timeit import Timer

import d20

from rules import systems
from rules.simulation.matches import ready_match
from rules.simulation.runs import simulate
from tests.benchmark.figures import Figure, at_most

RUNS, MAP_RUNS = 50, 10
PASSES = 5


def _timed(match, runs):
    started = process_time()
    (tally,) = deque(simulate(match, runs, "speed"), 1)
    return process_time() - started, tally.actions


def _ready(game):
    return [ready_match(game, each.id) for each in game.encounters()]


def action_cost(game):
    """With no map."""
    matches = [replace(each, deployment=None) for each in _ready(game)]
    return median(_one_pass(matches, RUNS) for _ in range(PASSES))


def map_action_cost(game, passes=PASSES):
    """None in a game that has no ready maps."""
    matches = [each for each in _ready(game) if each.deployment]
    return median(_one_pass(matches, MAP_RUNS) for _ in range(passes)) if matches else None


def _one_pass(matches, runs):
    """With the setting up of each battle counted in.

    The yardstick is timed after each battle, so both meet the same moods of a shared machine.
    """
    yardstick = Timer(partial(d20.roll, "1d20+5"), "gc.enable()", process_time, {"gc": gc})
    seconds = actions = rolling = rolls = 0
    for match in matches:
        _timed(match, 2)
        started = process_time()
        for tally in simulate(match, runs, "cost"):  # noqa: B007
            seconds += process_time() - started
            yardstick.timeit(10)
            rolling, rolls = rolling + yardstick.timeit(100), rolls + 100
            started = process_time()
        actions += tally.actions
    return (seconds / actions) / (rolling / rolls)


def _peak_memory(match, runs):
    tracemalloc.start()
    _timed(match, runs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(game):
    """Time and peak memory for ten times the runs, as multiples."""
    match = replace(_ready(game)[0], deployment=None)
    _timed(match, 500)
    pairs = [[_timed(match, runs)[0] for runs in (50, 500)] for _ in range(PASSES)]
    small, large = (_peak_memory(match, runs) for runs in (20, 200))
    return median(many / few for few, many in pairs), large / small


def figures():
    for game in systems.games():
        yield at_most(f"{game.KEY}: simulated action", action_cost(game), 20, " calls")
        if on_map := map_action_cost(game):
            yield at_most("  on a ready map", on_map, 60, " calls")
        time, memory = scaling(game)
        met = 8 <= time <= 12 and memory <= 1.25
        measured = f"{time:.1f}× the time, {memory:.2f}× the memory"
        yield Figure("  ten times the runs", measured, "10× and 1×", met)


if __name__ == "__main__":
    for key in sys.argv[1:] or systems.KEYS:
        print(f"{key}: {action_cost(systems.game(key)):.1f} calls an action")
        if on_map := map_action_cost(systems.game(key)):
            print(f"{key}: {on_map:.1f} calls an action on a ready map")
