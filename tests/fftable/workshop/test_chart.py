"""The picture of an adventure's steps."""

from itertools import combinations
from random import Random

from fftable.workshop.adventures.chart import HEIGHT, WIDTH, chart_of
from tests.rules.adventures.making import END, example, made, step


def test_a_step_is_below_all_that_lead_on_to_it():
    fork = step("a", ways=[{"to": "end", "label": "Hurry"}], next="b")
    nodes = chart_of(made(fork, END, step("b", next="end"))).nodes
    assert [each.step.id for each in sorted(nodes, key=lambda it: it.y)] == ["a", "b", "end"]


def test_a_way_back_is_named_under_its_step():
    jumps = {it.step.id: it.jumps for it in chart_of(example("ffd20")).nodes if it.jumps}
    assert jumps == dict.fromkeys(("wire", "locker"), "The old sluice house")


def test_no_two_of_500_steps_overlap_or_leave_the_picture():
    chance = Random(1)
    steps = [
        step(f"s{at}", ways=[{"to": f"s{at + chance.randint(-3, 9)}"} for _ in range(2)])
        for at in range(500)
    ]
    chart = chart_of(made(*steps))
    assert len(chart.nodes) == 500
    for one, other in combinations(chart.nodes, 2):
        assert abs(one.x - other.x) >= WIDTH or abs(one.y - other.y) >= HEIGHT
    assert all(WIDTH / 2 <= it.x <= chart.width - WIDTH / 2 for it in chart.nodes)
