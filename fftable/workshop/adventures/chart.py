"""Where each step and way goes in the picture of an adventure: in rows, from the start down."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from fftable.workshop.adventures.kinds import ENDINGS
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import SETBACKS, Passage, Way
from rules.adventures.schema.steps import AnyStep

WIDTH, HEIGHT = 164, 46
_ROW, _LANE, _GAP, _MARGIN = 82, 4, 14, 12
_LETTERS = 18
# A way that skips more rows is named under its step, as is one that leads back up.
_LONGEST = 8


class Slot(NamedTuple):
    """In its own row a step has its box. In rows above, the ways to it share a lane."""

    step: str
    row: int


@dataclass(frozen=True, slots=True)
class Node:
    """`x` is its middle. `jumps` names the steps that it leads to with no line."""

    step: AnyStep
    x: int
    y: int
    title: list[str]
    jumps: str


@dataclass(frozen=True, slots=True)
class Line:
    path: str
    tone: str
    words: str


@dataclass(frozen=True, slots=True)
class Chart:
    nodes: list[Node]
    lines: list[Line]
    width: int
    height: int


def chart_of(adventure: Adventure) -> Chart:
    onward = _without_loops(adventure)
    rows = _rows(onward)
    routes = {
        (key, to): [Slot(key, rows[key]), *(Slot(to, it + 1) for it in range(rows[key], rows[to]))]
        for key, later in onward.items()
        for to in later
        if rows[to] - rows[key] <= _LONGEST
    }
    xs = _across(rows, list(routes.values()))
    nodes, lines = [], []
    for step in adventure.step.values():
        later = [adventure.step[to] for to in adventure.leads[step.id] if to in rows]
        far = ", ".join(each.title for each in later if (step.id, each.id) not in routes)
        title = textwrap.wrap(step.title, _LETTERS, max_lines=2, placeholder="…")
        nodes.append(Node(step, xs[Slot(step.id, rows[step.id])], _top(rows[step.id]), title, far))
        for to in (each.id for each in later if (step.id, each.id) in routes):
            ways = [each for each in step.exits if each.to == to]
            words = "; ".join(filter(None, map(_words, ways)))
            lines.append(Line(_path(routes[step.id, to], xs), _tone(ways), words))
    width = max(xs.values()) + WIDTH // 2 + _MARGIN
    return Chart(nodes, lines, width, _top(max(rows.values()) + 1))


def _without_loops(adventure: Adventure) -> dict[str, list[str]]:
    """Where each step leads, apart from back to one on the way to it. In the order of a walk."""
    onward: dict[str, list[str]] = {}
    for root in adventure.step:
        trail: dict[str, Iterator[str]] = {}
        if root not in onward:
            onward[root], trail[root] = [], iter(adventure.leads[root])
        while trail:
            key = next(reversed(trail))
            if (to := next(trail[key], None)) is None:
                del trail[key]
            elif to in adventure.step and to not in trail:
                onward[key].append(to)
                if to not in onward:
                    onward[to], trail[to] = [], iter(adventure.leads[to])
    return onward


def _rows(onward: Mapping[str, list[str]]) -> dict[str, int]:
    rows = dict.fromkeys(onward, 0)
    for key in reversed(list(TopologicalSorter(onward).static_order())):
        for to in onward[key]:
            rows[to] = max(rows[to], rows[key] + 1)
    return rows


def _across(rows: Mapping[str, int], routes: list[list[Slot]]) -> dict[Slot, int]:
    """Each is as nearly under what leads to it as its neighbours allow."""
    above: dict[Slot, list[Slot]] = {Slot(*each): [] for each in rows.items()}
    for upper, lower in (pair for route in routes for pair in pairwise(route)):
        above.setdefault(lower, []).append(upper)
    by_row: dict[int, list[Slot]] = {}
    for slot in above:
        by_row.setdefault(slot.row, []).append(slot)
    halves = {it: ((WIDTH if rows[it.step] == it.row else _LANE) + _GAP) / 2 for it in above}
    xs: dict[Slot, float] = {}
    for _, slots in sorted(by_row.items()):
        wanted = {it: fmean([xs[each] for each in above[it]] or [0]) for it in slots}
        placed, edge = {}, float("-inf")
        for slot in sorted(slots, key=wanted.__getitem__):
            placed[slot] = max(wanted[slot], edge + halves[slot])
            edge = placed[slot] + halves[slot]
        shift = fmean(placed[it] - wanted[it] for it in slots)
        # Drawn a little towards the middle, a long adventure does not wander sideways.
        drift = (min(placed.values()) + max(placed.values())) / 2 - shift
        xs |= {slot: x - shift - drift / 2 for slot, x in placed.items()}
    left = min(x - halves[slot] for slot, x in xs.items())
    return {slot: round(x - left) + _MARGIN for slot, x in xs.items()}


def _top(row: int) -> int:
    return _MARGIN + row * _ROW


def _path(route: list[Slot], xs: Mapping[Slot, int]) -> str:
    parts, bend = [f"M{xs[route[0]]} {_top(route[0].row) + HEIGHT}"], (_ROW - HEIGHT) // 2
    for upper, lower in pairwise(route):
        top = _top(lower.row)
        parts.append(f"V{top - 2 * bend}C{xs[upper]} {top - bend} {xs[lower]} {top - bend - 8}")
        parts.append(f" {xs[lower]} {top - 6}")
    return "".join(parts)


def _words(way: Passage) -> str:
    return way.label or (ENDINGS[way.on] if isinstance(way, Way) and way.on else "")


def _tone(ways: list[Passage]) -> str:
    if all(isinstance(each, Way) and each.on in SETBACKS for each in ways):
        return "setback"
    return "voted" if any(each.label for each in ways) else "plain"
