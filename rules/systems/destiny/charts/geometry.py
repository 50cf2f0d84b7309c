"""Where a chart's nodes, lines and labels go. Units are the drawing's own; y runs down."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.schema.entries import Node

RINGS = (0, 140, 280, 420, 590)
NODE_RADIUS = 30
COST_RADIUS = 13
# Generous for the 17-unit labels, since the font is the reader's own.
LETTER_WIDTH, LINE_HEIGHT, LINE_LETTERS = 10.2, 19, 11
# The distance between the points that stand for a line.
SAMPLE = 6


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
class Edge:
    """A line as an SVG path, with the place of its cost."""

    ends: tuple[str, str]
    cost: int
    path: str
    badge: Point


@dataclass(frozen=True, slots=True)
class Label:
    lines: tuple[str, ...]
    box: Box


@dataclass(frozen=True)
class ChartLayout:
    reach: int
    rings: tuple[int, ...]
    centres: dict[str, Point]
    edges: tuple[Edge, ...]
    labels: dict[str, Label]


def _polar(radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return Point(round(radius * math.sin(angle)), round(-radius * math.cos(angle)))


def _centre(node: Node) -> Point:
    return _polar(RINGS[node.at[0]], node.at[1])


def points_between(one: Node, other: Node) -> list[Point]:
    """An arc between nodes of one ring, and otherwise a straight line."""
    start, end = _centre(one), _centre(other)
    steps = 2 * math.ceil(math.dist(start, end) / SAMPLE / 2) or 2
    shares = [at / steps for at in range(steps + 1)]
    if one.at[0] == other.at[0]:
        return [_polar(RINGS[one.at[0]], one.at[1] + _turn(one, other) * s) for s in shares]
    across, down = end.x - start.x, end.y - start.y
    return [Point(round(start.x + across * s), round(start.y + down * s)) for s in shares]


def _turn(one: Node, other: Node) -> int:
    return (other.at[1] - one.at[1] + 180) % 360 - 180


def _edge(one: Node, other: Node, cost: int) -> Edge:
    start, end, points = _centre(one), _centre(other), points_between(one, other)
    radius, clockwise = RINGS[one.at[0]], int(_turn(one, other) > 0)
    curve = f"A{radius} {radius} 0 0 {clockwise} " if one.at[0] == other.at[0] else "L"
    path = f"M{start.x} {start.y}{curve}{end.x} {end.y}"
    return Edge((one.id, other.id), cost, path, points[len(points) // 2])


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
def lay_out(chart: Chart) -> ChartLayout:
    """Each label takes the place that hits no node, cost or label, and crosses the least line.

    The cache saves 100 ms whenever a class's charts are drawn.
    """
    centres = {key: _centre(node) for key, node in chart.nodes.items()}
    edges = tuple(_edge(chart.nodes[a], chart.nodes[b], cost) for a, b, cost in chart.lines)
    taken = [Box(*point, NODE_RADIUS, NODE_RADIUS) for point in centres.values()]
    taken += [Box(*edge.badge, COST_RADIUS, COST_RADIUS) for edge in edges]
    lines = (points_between(chart.nodes[a], chart.nodes[b]) for a, b, _ in chart.lines)
    labels, samples = {}, [point for line in lines for point in line[::2]]
    for key, node in chart.nodes.items():
        if key != chart.start:
            labels[key] = _best_place(node, taken, samples)
            taken.append(labels[key].box)
    rings = RINGS[1 : max(node.at[0] for node in chart.nodes.values()) + 1]
    extents = (max(abs(b.x) + b.half_width, abs(b.y) + b.half_height) for b in taken)
    return ChartLayout(math.ceil(max(extents)) + 12, rings, centres, edges, labels)


def _best_place(node: Node, taken: list[Box], samples: list[Point]) -> Label:
    around = Box(*_centre(node), 180, 100)
    boxes = [box for box in taken if around.meets(box)]
    points = [point for point in samples if around.holds(point)]
    return min(
        _places(node),
        key=lambda it: (sum(map(it.box.meets, boxes)), sum(map(it.box.holds, points))),
    )
