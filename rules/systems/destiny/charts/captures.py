"""Capturing nodes: adjacency, the costs of lines, the two openings and the inner wheel."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from rules.core.words import counted
from rules.systems.destiny.charts.graph import Charts
from rules.systems.destiny.library import Library

POINTS, THREE_NODES = "points", "three-nodes"
FIRST_POINTS, FREE_NODES = 12, 3


@dataclass(frozen=True)
class Build:
    """`paid` is each captured node with its price, in order. `faults` are the ones refused.

    `free` is how many nodes of the three-node opening are still to be taken.
    """

    library: Library
    charts: Charts
    level: int
    points: int
    free: int
    paid: dict[str, int]
    faults: tuple[tuple[str, str], ...] = ()

    def holds(self, key: str) -> bool:
        return key in self.paid or key in self.charts.starts

    def line_cost(self, key: str) -> int | None:
        """The cheapest line from what is held, if there is one."""
        lines = self.charts.neighbours[key].items()
        return min((cost for other, cost in lines if self.holds(other)), default=None)

    def price(self, key: str) -> int:
        return 0 if self.free else self.line_cost(key) or 0

    def why_not(self, key: str) -> str:
        node = self.charts.nodes.get(key)
        if not node:
            return self.library.why_not_on_charts(key)
        if self.holds(key):
            return f"{node.name} is held already."
        if node.level > self.level:
            return f"{node.name} is on the outer ring, which opens at level {node.level}."
        if self.free and node.level > 1:
            return f"{node.name} is on the outer ring, and the three-node opening stays inside it."
        if self.line_cost(key) is None:
            return f"{node.name} does not touch the start or a captured node."
        if self.price(key) > max(self.points, 0):
            cost = counted(self.price(key), "point")
            return f"{node.name} costs {cost} and you have {self.points} left."
        return ""

    def capturing(self, key: str) -> Build:
        price = self.price(key)
        free = max(self.free - 1, 0)
        return replace(self, points=self.points - price, free=free, paid=self.paid | {key: price})

    def after(self, keys: Iterable[str], waivers: Collection[str] = ()) -> Build:
        """A capture that is refused is left out, unless the GM has waived the reason."""
        build = self
        for key in keys:
            if reason := build.why_not(key):
                build = replace(build, faults=(*build.faults, (key, reason)))
            real = key in self.charts.nodes and not build.holds(key)
            if real and (not reason or reason in waivers):
                build = build.capturing(key)
        return build

    def way_to(self, goal: str) -> tuple[tuple[str, ...], int]:
        """The cheapest nodes to capture, in order, and their total cost, whatever is affordable."""
        build, path = self, self._path_to(goal)
        for key in path:
            # The outer ring waits for the three free nodes, so a short path takes others first.
            while build.free and self.charts.nodes[key].level > 1:
                spare = (it for it in self.charts.nodes if it not in path and not build.why_not(it))
                build = build.capturing(next(spare))
            build = build.capturing(key)
        return tuple(build.paid)[len(self.paid) :], self.points - build.points

    def _path_to(self, goal: str) -> tuple[str, ...]:
        """Dijkstra's search over a node and the free captures left. Of equals, the fewest spare."""
        level = max(self.level, self.charts.nodes[goal].level)
        queue: list[tuple[int, int, int, tuple[str, ...], int]]
        queue = [(0, 0, 0, (key,), self.free) for key in sorted((*self.charts.starts, *self.paid))]
        settled: set[tuple[str, int]] = set()
        while queue:
            cost, spare, steps, path, free = heapq.heappop(queue)
            if path[-1] == goal:
                return path[1:]
            if (path[-1], free) in settled:
                continue
            settled.add((path[-1], free))
            for key, line in self.charts.neighbours[path[-1]].items():
                opens = self.charts.nodes[key].level
                if opens > level or key in path or self.holds(key):
                    continue
                if free and opens == 1:
                    heapq.heappush(queue, (cost, spare, steps + 1, (*path, key), free - 1))
                else:
                    heapq.heappush(queue, (cost + line, spare + free, steps + 1, (*path, key), 0))
        return ()


def opening(library: Library, charts: Charts, level: int, kind: str, each_level: int) -> Build:
    later = each_level * (level - 1)
    if kind == THREE_NODES:
        return Build(library, charts, level, later, FREE_NODES, {})
    return Build(library, charts, level, FIRST_POINTS + later, 0, {})
