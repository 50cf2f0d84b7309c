"""The step on the charts: both drawings or their list, and the selected node."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.actions import Refusal
from rules.core.character.builder import Button, Option, Pick, Question
from rules.core.character.heroes import with_choices
from rules.core.character.preview import Preview, preview
from rules.core.character.sheet import Card
from rules.core.words import counted, listed
from rules.systems.destiny import cards
from rules.systems.destiny.charts.captures import FIRST_POINTS, POINTS, THREE_NODES, Build
from rules.systems.destiny.charts.drawing import Drawing, draw, state_of
from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.hero import picks
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.hero.sheet import sheet

AS_LIST = "list"


@dataclass(frozen=True, slots=True)
class Selected:
    id: str
    card: Card
    status: str
    preview: Preview | None
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class ChartQuestion(Question):
    drawings: tuple[Drawing, ...] = ()
    selected: Selected | None = None
    as_list: bool = False
    other_opening: Button | None = None


def points_left(build: Build) -> str:
    free = f"{counted(build.free, 'free node')}, " if build.free else ""
    return f"{free}{counted(build.points, 'point')} left"


def charts(hero: Hero, build: Build, look: str) -> Iterator[Question]:
    both, left = (build.charts.wheel, build.charts.web), points_left(build)
    if look == AS_LIST:
        yield ChartQuestion("charts", "Nodes", left, as_list=True)
        yield from (_as_list(hero, build, chart) for chart in both)
        return
    key = look if look in build.charts.nodes and look not in build.charts.starts else ""
    drawings = tuple(draw(chart, build, key, hero.choices.goal) for chart in both)
    selected = select(hero, build, key) if key else None
    other = _other_opening(hero)
    yield ChartQuestion(
        "charts", "Nodes", left, drawings=drawings, selected=selected, other_opening=other
    )


def _other_opening(hero: Hero) -> Button | None:
    """Offered here too, since the choice means little until the lines' costs are in sight."""
    if len(hero.nodes) > 3:
        return None
    if hero.opening == THREE_NODES:
        return Button(f"Open with {FIRST_POINTS} points", f"opening:{POINTS}")
    return Button("Open with any three", f"opening:{THREE_NODES}")


def _as_list(hero: Hero, build: Build, chart: Chart) -> Question:
    order = ("open", "held", "dear", "far", "locked")
    keys = sorted(
        (key for key in chart.nodes if key != chart.start),
        key=lambda key: order.index(state_of(build, key)[0]),
    )
    return Question(
        chart.key, chart.name, options=tuple(row(hero, build, key) for key in keys), layout="rows"
    )


def row(hero: Hero, build: Build, key: str) -> Option:
    card = cards.node(build.charts.nodes[key])
    status, buttons = _offer(hero, build, key)
    text = " ".join((f"{card.tags[0]}.", *card.lines))
    return Option(
        key,
        card.name,
        text=text,
        lines=(status,),
        buttons=tuple(b for b in buttons if not b.closed),
    )


def select(hero: Hero, build: Build, key: str) -> Selected:
    status, buttons = _offer(hero, build, key)
    return Selected(
        key, cards.node(build.charts.nodes[key]), status, _preview(hero, build, key), buttons
    )


def _offer(hero: Hero, build: Build, key: str) -> tuple[str, tuple[Button, ...]]:
    nodes, name = build.charts.nodes, build.charts.nodes[key].name
    if build.holds(key):
        return _offer_back(hero, build, key)
    way, cost = build.way_to(key)
    price = counted(cost, "point") if cost else "free"
    through = f" through {listed(nodes[each].name for each in way[:-1])}" if len(way) > 1 else ""
    result = picks.choose(hero, Pick(f"way:{key}"))
    closed = result.reason if isinstance(result, Refusal) else ""
    label = f"Capture {f'all {len(way)} ' if through else ''}({price})"
    pinned = hero.choices.goal == key
    pin = (
        Button("Unpin", "goal:", says=name)
        if pinned
        else Button("Pin as goal", f"goal:{key}", says=name)
    )
    status = f"Cheapest way: {price}{'' if cost or not through else ','}{through}. {closed}".strip()
    return status, (Button(label, f"way:{key}", closed, name), pin)


def _offer_back(hero: Hero, build: Build, key: str) -> tuple[str, tuple[Button, ...]]:
    nodes, paid = build.charts.nodes, build.paid[key]
    status = f"Captured {f'for {paid} points' if paid else 'free'}."
    later = picks.dependants(hero, key)
    if lost := [*(nodes[each].name for each in later), *_spells_lost(hero, key)]:
        status += f" Giving it back would take {listed(lost)} with it."
    name = nodes[key].name
    if later:
        return status, (
            Button(f"Give back all {len(later) + 1}", f"give-back-all:{key}", says=name),
        )
    return status, (Button("Give back", f"give-back:{key}", says=name),)


def _spells_lost(hero: Hero, key: str) -> list[str]:
    if not hero.spells:
        return []
    kept = {each for learnt in picks.given_back(hero, key).spells.values() for each in learnt}
    return [spell.name for spell in hero.spells if spell.id not in kept]


def _preview(hero: Hero, build: Build, key: str) -> Preview | None:
    """As if the whole way could be paid for, so that a far goal shows its worth too."""
    if build.holds(key):
        return None
    way, reasons = build.way_to(key)[0], []
    after = with_choices(hero.character, hero.choices.but(captures=(*build.paid, *way)))
    for each in way:
        reasons.append(build.why_not(each))
        build = build.capturing(each)
    waived = replace(after, waivers=(*after.waivers, *reasons))
    return preview(sheet(hero), sheet(hero.changed_to(waived)))
