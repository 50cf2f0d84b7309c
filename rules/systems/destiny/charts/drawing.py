"""A chart as one hero sees it: each node's state, and the way to the selected one."""

from dataclasses import dataclass

from rules.core.words import counted
from rules.systems.destiny.charts.captures import Build
from rules.systems.destiny.charts.geometry import LINE_HEIGHT, ChartLayout, Edge, lay_out
from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.terms import Kind

KINDS = {
    Kind.START: "Start",
    Kind.CORE: "Core",
    Kind.STATIC: "Always on",
    Kind.ACTIVE: "Active",
    Kind.OVERDRIVE: "Overdrive",
    Kind.ENGINE: "Engine",
    Kind.SPELLS: "Spells",
}


@dataclass(frozen=True, slots=True)
class Dot:
    """`label` is its lines of text, each with its place relative to the node."""

    id: str
    says: str
    kind: str
    state: str
    x: float
    y: float
    label: tuple[tuple[str, int, int], ...]
    selected: bool
    goal: bool


@dataclass(frozen=True, slots=True)
class Stroke:
    path: str
    cost: int
    x: float
    y: float
    state: str


@dataclass(frozen=True, slots=True)
class Drawing:
    key: str
    name: str
    reach: int
    size: int
    rings: tuple[int, ...]
    strokes: tuple[Stroke, ...]
    dots: tuple[Dot, ...]


def state_of(build: Build, key: str) -> tuple[str, str]:
    """As a class for the stylesheet, and in words."""
    node = build.charts.nodes[key]
    if build.holds(key):
        return "held", "captured"
    if node.level > build.level:
        return "locked", f"locked until level {node.level}"
    if build.line_cost(key) is None:
        return "far", "not yet adjacent"
    price = counted(build.price(key), "point") if build.price(key) else "free"
    return (
        ("dear", f"too expensive at {price}")
        if build.why_not(key)
        else ("open", f"affordable, {price}")
    )


def draw(chart: Chart, build: Build, selected: str = "", goal: str = "") -> Drawing:
    layout = lay_out(chart)
    lit = _lines_of_way(build, selected or goal)
    strokes = tuple(
        Stroke(it.path, it.cost, *it.badge, _stroke_state(it, build, lit)) for it in layout.edges
    )
    dots = tuple(_dot(chart, layout, build, key, selected, goal) for key in chart.nodes)
    return Drawing(
        chart.key, chart.name, layout.reach, 2 * layout.reach, layout.rings, strokes, dots
    )


def _lines_of_way(build: Build, goal: str) -> set[frozenset[str]]:
    way = build.way_to(goal)[0] if goal in build.charts.nodes else ()
    lit = set()
    for key in way:
        lines = build.charts.neighbours[key]
        lit.add(frozenset((key, min(filter(build.holds, lines), key=lines.__getitem__))))
        build = build.capturing(key)
    return lit


def _stroke_state(edge: Edge, build: Build, lit: set[frozenset[str]]) -> str:
    if frozenset(edge.ends) in lit:
        return "way"
    return ("far", "near", "held")[sum(map(build.holds, edge.ends))]


def _dot(
    chart: Chart, layout: ChartLayout, build: Build, key: str, selected: str, goal: str
) -> Dot:
    node, (x, y) = chart.nodes[key], layout.centres[key]
    state, words = state_of(build, key)
    text: tuple[tuple[str, int, int], ...] = ()
    if label := layout.labels.get(key):
        top = label.box.y - label.box.half_height - y + LINE_HEIGHT - 4
        across = round(label.box.x - x)
        text = tuple(
            (line, across, round(top + LINE_HEIGHT * at)) for at, line in enumerate(label.lines)
        )
    says = f"{node.name}, {KINDS[node.kind].lower()}, {words}"
    return Dot(key, says, node.kind, state, x, y, text, key == selected, key == goal)
