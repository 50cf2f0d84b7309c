import pytest

from rules.systems.destiny.charts.geometry import lay_out
from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.schema.entries import Node
from rules.systems.destiny.terms import Kind
from tests.rules.destiny.chart_faults import faults
from tests.rules.destiny.game import LIBRARY
from tests.rules.destiny.hero.drafts import JOBS


def spoiling(lines=(), name="Node", **places):
    nodes = {
        key: Node(id=key, name=name, kind=Kind.START, at=at)
        for key, at in ({"start": (0, 0)} | places).items()
    }
    return list(faults(Chart("wheel", "Wheel", "start", nodes, lines)))


@pytest.mark.parametrize("which", ["wheel", "web"])
@pytest.mark.parametrize("job", JOBS)
def test_nothing_spoils_a_chart(job, which):
    assert list(faults(getattr(LIBRARY.charts[job], which))) == []


@pytest.mark.parametrize("job", JOBS)
def test_the_start_is_the_centre_and_every_label_is_inside_the_drawing(job):
    wheel = LIBRARY.charts[job].wheel
    drawn = lay_out(wheel)
    assert drawn.centres[wheel.start] == (0, 0)
    for box in (label.box for label in drawn.labels.values()):
        assert max(abs(box.x) + box.half_width, abs(box.y) + box.half_height) < drawn.reach


def test_a_straight_line_through_a_node_is_found():
    found = spoiling((("start", "b", 3),), a=(1, 0), b=(2, 0))
    assert "the line ('start', 'b') runs through a" in found


def test_an_arc_through_a_node_is_found():
    found = spoiling((("a", "c", 3),), a=(2, 320), b=(2, 0), c=(2, 60))
    assert "the line ('a', 'c') runs through b" in found


def test_crossing_lines_are_found():
    found = spoiling((("start", "c", 3), ("a", "b", 3)), a=(2, 330), b=(2, 60), c=(3, 0))
    assert found == ["the lines ('start', 'c') and ('a', 'b') cross"]


def test_nodes_that_touch_are_found():
    assert "a and b are too close" in spoiling(a=(1, 0), b=(1, 20))


def test_overlapping_labels_are_found():
    crowd = {f"n{ring}-{at}": (ring, at) for ring in (1, 2, 3) for at in range(0, 360, 45 // ring)}
    assert any("overlaps the label" in each for each in spoiling(name="W" * 22, **crowd))
