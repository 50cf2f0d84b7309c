"""Where a chart's nodes, lines and labels go. Units are the drawing's own; y runs down."""

from __future__ import annotations

import math
import struct
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.schema.entries import Node

RINGS = (0, 140, 280, 420, 590)
NODE_RADIUS = 30
COST_RADIUS = 13
# Generous for the 17-unit labels, since the font is the reader's own.
LETTER_WIDTH, LINE_HEIGHT, LINE_LETTERS = 10.2, 19, 11
_SAMPLE = 6
_POINT = struct.Struct("hh")


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float

    def meets(self, other: Box) -> bool:
        near_x = abs(self.x - other.x) < self.half_width + other.half_width
        return near_x and abs(self.y - other.y) < self.half_height + other.half_height

    def holds(self, point: Point) -> bool:
        return self.meets(Box(*point, 2, 2))


@dataclass(frozen=True, slots=True)
class Track:
    """A line as an SVG path. Points along it are packed, since the charts have thousands."""

    ends: tuple[str, str]
    cost: int
    path: str
    packed: bytes
    badge: Point

    @property
    def points(self) -> list[Point]:
        return [Point(*each) for each in _POINT.iter_unpack(self.packed)]


@dataclass(frozen=True, slots=True)
class Label:
    lines: tuple[str, ...]
    box: Box


@dataclass(frozen=True)
class Plan:
    reach: int
    rings: tuple[int, ...]
    centres: dict[str, Point]
    tracks: tuple[Track, ...]
    labels: dict[str, Label]


def _polar(radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return Point(round(radius * math.sin(angle)), round(-radius * math.cos(angle)))


def _centre(node: Node) -> Point:
    return _polar(RINGS[node.at[0]], node.at[1])


def _track(one: Node, other: Node, cost: int) -> Track:
    start, end = _centre(one), _centre(other)
    steps = 2 * math.ceil(math.dist(start, end) / _SAMPLE / 2) or 2
    shares = [at / steps for at in range(steps + 1)]
    if one.at[0] == other.at[0]:
        radius, turn = RINGS[one.at[0]], (other.at[1] - one.at[1] + 180) % 360 - 180
        points = [_polar(radius, one.at[1] + turn * share) for share in shares]
        path = f"A{radius} {radius} 0 0 {int(turn > 0)} {end.x} {end.y}"
    else:
        across, down = end.x - start.x, end.y - start.y
        points = [Point(round(start.x + across * s), round(start.y + down * s)) for s in shares]
        path = f"L{end.x} {end.y}"
    ends, packed = (one.id, other.id), b"".join(_POINT.pack(*each) for each in points)
    return Track(ends, cost, f"M{start.x} {start.y}{path}", packed, points[steps // 2])


def _places(node: Node) -> Iterator[Label]:
    """Below, above, to either side, then on the diagonals; clear of a state's ring if it can be."""
    lines = tuple(textwrap.wrap(node.name, LINE_LETTERS, break_long_words=False))
    wide, high = max(map(len, lines)) * LETTER_WIDTH / 2, len(lines) * LINE_HEIGHT / 2
    x, y = _centre(node)
    for across, down in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        for gap in (NODE_RADIUS + 7, NODE_RADIUS + 2, NODE_RADIUS + 12):
            sideways = (gap if not down else gap - 18) + wide
            yield Label(lines, Box(x + across * sideways, y + down * (gap + high), wide, high))


@lru_cache(maxsize=64)
def plan(chart: Chart) -> Plan:
    """Each label takes the place that hits no node, cost or label, and crosses the least line."""
    centres = {key: _centre(node) for key, node in chart.nodes.items()}
    tracks = tuple(_track(chart.nodes[a], chart.nodes[b], cost) for a, b, cost in chart.lines)
    taken = [Box(*point, NODE_RADIUS, NODE_RADIUS) for point in centres.values()]
    taken += [Box(*track.badge, COST_RADIUS, COST_RADIUS) for track in tracks]
    labels, samples = {}, [point for track in tracks for point in track.points[::2]]
    for key, node in chart.nodes.items():
        if key != chart.start:
            labels[key] = _best_place(node, taken, samples)
            taken.append(labels[key].box)
    rings = RINGS[1 : max(node.at[0] for node in chart.nodes.values()) + 1]
    edges = (max(abs(b.x) + b.half_width, abs(b.y) + b.half_height) for b in taken)
    return Plan(math.ceil(max(edges)) + 12, rings, centres, tracks, labels)


def _best_place(node: Node, taken: list[Box], samples: list[Point]) -> Label:
    around = Box(*_centre(node), 180, 100)
    boxes = [box for box in taken if around.meets(box)]
    points = [point for point in samples if around.holds(point)]
    return min(
        _places(node),
        key=lambda it: (sum(map(it.box.meets, boxes)), sum(map(it.box.holds, points))),
    )


def faults(chart: Chart) -> Iterator[str]:
    """What would spoil the drawing."""
    drawn = plan(chart)
    for (one, here), (other, there) in combinations(drawn.centres.items(), 2):
        if math.dist(here, there) < 3 * NODE_RADIUS + COST_RADIUS:
            yield f"{one} and {other} are too close"
    for track in drawn.tracks:
        points = track.points
        for key, centre in drawn.centres.items():
            nearest = min(math.dist(centre, point) for point in points)
            if key not in track.ends and nearest < NODE_RADIUS + COST_RADIUS:
                yield f"the line {track.ends} runs through {key}"
    for first, second in combinations(drawn.tracks, 2):
        if math.dist(first.badge, second.badge) < 2 * COST_RADIUS or _cross(first, second):
            yield f"the lines {first.ends} and {second.ends} cross"
    yield from _label_faults(drawn)


def _cross(first: Track, second: Track) -> bool:
    """Lines that share a node meet inside it, which is no crossing."""
    length = _SAMPLE * len(first.packed + second.packed) / _POINT.size
    if math.dist(first.badge, second.badge) > length:
        return False
    pairs = product(_between_nodes(first), _between_nodes(second))
    return any(math.dist(one, other) < _SAMPLE for one, other in pairs)


def _between_nodes(track: Track) -> list[Point]:
    start, *middle, end = track.points
    return [it for it in middle if min(math.dist(it, start), math.dist(it, end)) > NODE_RADIUS]


def _label_faults(drawn: Plan) -> Iterator[str]:
    others = {key: Box(*point, NODE_RADIUS, NODE_RADIUS) for key, point in drawn.centres.items()}
    others |= {
        f"the cost of {it.ends}": Box(*it.badge, COST_RADIUS, COST_RADIUS) for it in drawn.tracks
    }
    others |= {f"the label of {key}": label.box for key, label in drawn.labels.items()}
    for key, label in drawn.labels.items():
        for name, box in others.items():
            if box is not label.box and label.box.meets(box):
                yield f"the label of {key} overlaps {name}"
