"""Checks on the layout of a chart."""

import math
from itertools import combinations, product

from rules.systems.destiny.charts.geometry import (
    COST_RADIUS,
    NODE_RADIUS,
    SAMPLE,
    Box,
    lay_out,
    points_between,
)


def faults(chart):
    """What would spoil the drawing."""
    drawn = lay_out(chart)
    along = {it: points_between(*(chart.nodes[end] for end in it.ends)) for it in drawn.edges}
    for (one, here), (other, there) in combinations(drawn.centres.items(), 2):
        if math.dist(here, there) < 3 * NODE_RADIUS + COST_RADIUS:
            yield f"{one} and {other} are too close"
    for edge, points in along.items():
        for key, centre in drawn.centres.items():
            nearest = min(math.dist(centre, point) for point in points)
            if key not in edge.ends and nearest < NODE_RADIUS + COST_RADIUS:
                yield f"the line {edge.ends} runs through {key}"
    for first, second in combinations(drawn.edges, 2):
        crowded = math.dist(first.badge, second.badge) < 2 * COST_RADIUS
        if crowded or cross(along[first], along[second]):
            yield f"the lines {first.ends} and {second.ends} cross"
    yield from label_faults(drawn)


def cross(first, second):
    """Lines that share a node meet inside it, which is no crossing."""
    if math.dist(first[0], second[0]) > SAMPLE * len(first + second) * 2:
        return False
    pairs = product(between_nodes(first), between_nodes(second))
    return any(math.dist(one, other) < SAMPLE for one, other in pairs)


def between_nodes(points):
    start, *middle, end = points
    return [it for it in middle if min(math.dist(it, start), math.dist(it, end)) > NODE_RADIUS]


def label_faults(drawn):
    others = {key: Box(*point, NODE_RADIUS, NODE_RADIUS) for key, point in drawn.centres.items()}
    others |= {
        f"the cost of {it.ends}": Box(*it.badge, COST_RADIUS, COST_RADIUS) for it in drawn.edges
    }
    others |= {f"the label of {key}": label.box for key, label in drawn.labels.items()}
    for key, label in drawn.labels.items():
        for name, box in others.items():
            if box is not label.box and label.box.meets(box):
                yield f"the label of {key} overlaps {name}"
