"""The process that simulates for the encounter builder, so that the live table never waits.

It reads one JSON order from standard input, and prints a line of JSON now and then: first a
sample battle, and then the tally so far.
"""

import json
import os
import signal
import sys
from dataclasses import asdict
from itertools import islice
from time import monotonic

from rules.core.content.packs import Pack
from rules.core.log import write_lines
from rules.simulation.matches import read_match
from rules.simulation.runs import Match, run, simulate

SEED = "forecast"
MOST_SAMPLE_EVENTS = 1000
_REPORT_EVERY = 0.3


def main() -> None:
    order = json.load(sys.stdin)
    deadline = monotonic() + order["seconds"]
    match = read_match(order["match"], Pack(order["pack"]))
    assert isinstance(match, Match), "the page checks a match before it orders it"
    events = (event for progress in run(match, SEED, 0) for event in progress.lines)
    _print(sample=write_lines(tuple(islice(events, MOST_SAMPLE_EVENTS))))
    due = monotonic() + _REPORT_EVERY
    for tally in simulate(match, order["runs"], SEED):
        if monotonic() > deadline:
            break
        if monotonic() > due:
            _print(tally=asdict(tally))
            due = monotonic() + _REPORT_EVERY
    _print(tally=asdict(tally))


def _print(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    main()
