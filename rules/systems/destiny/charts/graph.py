"""A class's two charts as graphs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.systems.destiny.schema.entries import Job, Layout, Line, Node
from rules.systems.destiny.terms import Kind


@dataclass(frozen=True, eq=False)
class Chart:
    key: str
    name: str
    start: str
    nodes: dict[str, Node]
    lines: tuple[Line, ...]


@dataclass(frozen=True, eq=False)
class Charts:
    """The wheel and the web share one budget, so the rules treat them as one graph."""

    wheel: Chart
    web: Chart

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return self.wheel.nodes | self.web.nodes

    @property
    def starts(self) -> tuple[str, str]:
        return self.wheel.start, self.web.start

    @cached_property
    def neighbours(self) -> dict[str, dict[str, int]]:
        """From each node to those that it touches, with the cost of the line."""
        found: dict[str, dict[str, int]] = {key: {} for key in self.nodes}
        for one, other, cost in (*self.wheel.lines, *self.web.lines):
            found[one][other] = found[other][one] = cost
        return found


def charts_of(job: Job, template: Layout) -> Charts:
    own = {node.at: node for node in job.web.nodes}
    renamed = {node.id: own[node.at].id for node in template.nodes if node.at in own}
    nodes = ({node.at: node for node in template.nodes} | own).values()
    lines = [(renamed.get(a, a), renamed.get(b, b), cost) for a, b, cost in template.lines]
    return Charts(
        _chart(job, "wheel", "Destiny Wheel", job.wheel.nodes, job.wheel.lines),
        _chart(job, "web", "Defense Web", nodes, (*lines, *job.web.lines)),
    )


def _chart(job: Job, key: str, name: str, nodes: Iterable[Node], lines: Iterable[Line]) -> Chart:
    def full(short: str) -> str:
        return f"{job.id}-{key if short == 'start' else short}"

    start = Node(id="start", name="Start", kind=Kind.START, at=(0, 0))
    named = (node.model_copy(update={"id": full(node.id)}) for node in (start, *nodes))
    joined = tuple((full(a), full(b), cost) for a, b, cost in lines)
    return Chart(key, name, full("start"), {node.id: node for node in named}, joined)
