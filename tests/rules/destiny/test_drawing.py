from rules.systems.destiny.charts.captures import POINTS, opening
from rules.systems.destiny.charts.drawing import draw
from tests.rules.destiny.game import LIBRARY

CHARTS = LIBRARY.charts["warrior"]
WAY = ("warrior-squires-drill", "warrior-heavy-blow", "warrior-riposte")


def states(build):
    return {dot.id: dot.state for dot in draw(CHARTS.wheel, build).dots}


def test_each_state_of_a_node_is_told_apart():
    found = states(opening(LIBRARY, CHARTS, 1, POINTS, 6).after(WAY))
    assert found["warrior-riposte"] == "held"
    assert found["warrior-shield-a-friend"] == "open"
    assert found["warrior-battle-rhythm"] == "dear"
    assert found["warrior-falling-star"] == "far"
    assert {found[key] for key, node in CHARTS.wheel.nodes.items() if node.level == 6} == {"locked"}


def test_the_way_to_the_selected_node_is_lit_line_by_line():
    drawing = draw(CHARTS.wheel, opening(LIBRARY, CHARTS, 1, POINTS, 6), selected=WAY[-1])
    assert [each.cost for each in drawing.strokes if each.state == "way"] == [3, 3, 3]
