"""The process that simulates for a forecast, so that the live table never waits.

It reads one JSON order from standard input, and prints a line of JSON now and then: first a
sample battle, and then the tally so far. For an adventure it prints the prospects so far, and
for a `wish` the best line-up so far.
"""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from itertools import islice
from threading import Timer
from time import monotonic
from typing import TypeVar

from rules.core.actions import Refusal
from rules.core.content.packs import Pack
from rules.core.log import write_lines
from rules.simulation import line_ups, outlooks
from rules.simulation.journeys import Journey
from rules.simulation.matches import read_match
from rules.simulation.prospects import prospects
from rules.simulation.runs import run, simulate

T = TypeVar("T")

SEED = "forecast"
MOST_SAMPLE_EVENTS = 1000
_REPORT_EVERY = 0.3


def main() -> None:
    order = json.load(sys.stdin)
    deadline = monotonic() + order["seconds"]
    match = read_match(order["match"], Pack(order["pack"]))
    assert not isinstance(match, Refusal), "the page checks a match before it orders it"
    # The time is looked at between reports, and one may take hundreds of battles.
    limit = Timer(2 * order["seconds"], os._exit, [0])
    limit.daemon = True
    limit.start()
    if isinstance(match, Journey):
        sums = outlooks.simulate(match, order["runs"], SEED)
        _report(sums, lambda it: asdict(prospects(match, it)), deadline)
        return
    if order["wish"]:
        _report(line_ups.search(match, **order["wish"]), asdict, deadline)
        return
    events = (event for progress in run(match, SEED, 0) for event in progress.lines)
    _print(sample=write_lines(tuple(islice(events, MOST_SAMPLE_EVENTS))))
    _report(simulate(match, order["runs"], SEED), asdict, deadline)


def _report(sums: Iterable[T], written: Callable[[T], object], deadline: float) -> None:
    due = monotonic() + _REPORT_EVERY
    for each in sums:
        if monotonic() > deadline:
            break
        if monotonic() > due:
            _print(tally=written(each))
            due = monotonic() + _REPORT_EVERY
    _print(tally=written(each))


def _print(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    main()
