"""What the benchmark reports, and the yardstick for pages."""

from statistics import median
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True


def at_most(name, value, most, unit="×", detail=""):
    shown = f"{value:.1f}{unit} ({detail})" if detail else f"{value:.1f}{unit}"
    return Figure(name, shown, f"at most {most}{unit}", value <= most)


def timed(request, *args, **fields):
    started = perf_counter()
    reply = request(*args, **fields)
    assert reply.status == 200, (reply.status, args, fields)
    return perf_counter() - started, reply


def floor(visitor):
    """Each timing is paired with one of these, made just before it."""
    return timed(visitor.get, "/floor")[0]


def against_floor(name, pairs, most):
    least, time = (median(each) for each in zip(*pairs, strict=True))
    return at_most(
        name, time / least, most, detail=f"{time * 1000:.1f} ms, floor {least * 1000:.1f}"
    )
