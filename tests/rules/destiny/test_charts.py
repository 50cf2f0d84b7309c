"""What every class's two charts must offer."""

from collections import Counter, defaultdict

import pytest

from tests.rules.destiny.game import LIBRARY
from tests.rules.destiny.hero.drafts import JOBS

pytestmark = pytest.mark.parametrize("job", JOBS)


def reached(chart, level):
    found = {chart.start}
    for _ in chart.nodes:
        ends = {end for a, b, _ in chart.lines if {a, b} & found for end in (a, b)}
        found |= {end for end in ends if chart.nodes[end].level <= level}
    return found


def totals(charts, count):
    """What each order of that many captures on the inner wheel and the web would pay."""
    states = {(frozenset(charts.starts), 0)}
    for _ in range(count):
        states = {
            (held | {key}, paid + min(n for it, n in charts.neighbours[key].items() if it in held))
            for held, paid in states
            for key in {key for each in held for key in charts.neighbours[each]} - held
            if charts.nodes[key].level == 1
        }
    return {paid for _, paid in states}


def test_a_wheel_has_36_nodes_and_20_are_inner(job):
    levels = Counter(
        it.level for it in LIBRARY.charts[job].wheel.nodes.values() if it.kind != "start"
    )
    assert set(levels) == {1, 6}
    assert levels.total() >= 36
    assert levels[1] >= 20


def test_a_web_has_18_nodes_and_some_are_the_classs_own(job):
    assert len(LIBRARY.charts[job].web.nodes) - 1 >= 18
    assert LIBRARY.jobs[job].web.nodes


def test_no_node_hides_another_with_the_same_id(job):
    entry, charts = LIBRARY.jobs[job], LIBRARY.charts[job]
    assert len(charts.wheel.nodes) == len(entry.wheel.nodes) + 1
    assert {it.at for it in entry.web.nodes} <= {it.at for it in charts.web.nodes.values()}
    assert not charts.wheel.nodes.keys() & charts.web.nodes.keys()


def test_no_two_nodes_have_the_same_name(job):
    names = Counter(it.name for it in LIBRARY.charts[job].nodes.values() if it.kind != "start")
    assert [name for name, count in names.items() if count > 1] == []


def test_each_line_joins_a_new_pair_of_nodes_and_costs_3_to_5(job):
    charts = LIBRARY.charts[job]
    lines = (*charts.wheel.lines, *charts.web.lines)
    assert len({frozenset((a, b)) for a, b, _ in lines if a != b}) == len(lines)
    assert {cost for *_, cost in lines} == {3, 4, 5}


def test_a_wheel_has_loops(job):
    wheel = LIBRARY.charts[job].wheel
    assert len(wheel.lines) - (len(wheel.nodes) - 1) >= 3


def test_a_wheel_has_its_own_shape(job):
    def shape(wheel):
        return {frozenset((wheel.nodes[a].at, wheel.nodes[b].at)) for a, b, _ in wheel.lines}

    shapes = [shape(each.wheel) for each in LIBRARY.charts.values()]
    assert shapes.count(shape(LIBRARY.charts[job].wheel)) == 1


def test_every_node_is_reachable_and_the_inner_ones_from_inside(job):
    for chart in (LIBRARY.charts[job].wheel, LIBRARY.charts[job].web):
        assert reached(chart, 6) == set(chart.nodes)
        assert reached(chart, 1) == {key for key, it in chart.nodes.items() if it.level == 1}


def test_four_nodes_can_be_had_for_12_points(job):
    assert min(totals(LIBRARY.charts[job], 4)) == 12


def test_three_nodes_can_be_worth_15(job):
    assert max(totals(LIBRARY.charts[job], 3)) == 15


def test_a_class_has_two_engines_and_three_overdrives(job):
    kinds = Counter(it.kind for it in LIBRARY.charts[job].nodes.values())
    assert kinds["engine"] >= 2
    assert kinds["overdrive"] >= 3


def test_no_two_nodes_do_the_same(job):
    doing = defaultdict(list)
    for key, node in LIBRARY.charts[job].nodes.items():
        # A core or a star is worth holding twice: more dice, and other spells.
        if node.kind not in ("start", "spells", "core"):
            doing[node.model_dump_json(exclude={"id", "name", "text", "at", "kind"})].append(key)
    assert [keys for keys in doing.values() if len(keys) > 1] == []
