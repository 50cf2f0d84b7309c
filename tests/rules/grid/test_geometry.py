"""Distance, steps, cover, areas and fog."""

from itertools import combinations
from random import Random

import pytest

from rules.errors import Unreadable
from rules.grid import areas, fog
from rules.grid.doors import doorsteps
from rules.grid.files import read_map
from rules.grid.layout import layout_of
from rules.grid.measuring import measure
from rules.grid.paths import Gait, route_to, routes, straight_line
from rules.grid.segments import sides, touch
from rules.grid.sight import cover, sees, sight_points
from rules.grid.squares import Space, distance, read_square
from rules.grid.vision import seen_from
from tests.rules.grid.samples import YARD, drawn, jumble

seeded = pytest.mark.parametrize("seed", range(12))


def open_squares(layout):
    return [each for each in layout.ground if layout.is_open(each)]


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ((4, 0), (9, 5), (5, 7, "none")),
        ((5, 2), (7, 2), (2, 3, "none")),
        ((2, 1), (3, 0), (1, 2, "cover")),
        ((2, 0), (4, 1), (2, 3, "superior")),
        ((2, 1), (4, 1), (2, 4, "blocked")),
        ((1, 3), (1, 4), (1, None, "blocked")),
    ],
)
def test_the_yard(start, end, expected):
    assert measure(read_map(YARD), start, end) == expected


def test_an_open_door_lets_sight_and_steps_through():
    yard = read_map(YARD | {"doors": [{"at": [1, 4, 2, 4], "open": True}]})
    assert measure(yard, (1, 3), (1, 4)) == (1, 1, "none")


@pytest.mark.parametrize(("square", "cause"), [((3, 1), "is solid"), ((10, 0), "off the map")])
def test_the_ruler_refuses_a_square_where_nobody_can_stand(square, cause):
    with pytest.raises(Unreadable, match=cause):
        measure(read_map(YARD), (0, 0), square)


def test_distance_is_between_the_nearest_squares():
    ogre, heroes = Space(4, 4, 2), (Space(3, 3), Space(10, 5))
    assert [(distance(ogre, it), distance(it, ogre)) for it in heroes] == [(1, 1), (5, 5)]


@pytest.mark.parametrize("text", ["3,4", " 3, 4 ", "(3, 4)", "[3,4]", "3 4", "３，４"])
def test_a_square_is_read_as_people_type_it(text):
    assert read_square(text) == (3, 4)


def test_a_big_creature_does_not_fit_through_a_narrow_gap():
    layout = layout_of(drawn("..#..", ".....", "..#.."))
    assert route_to(layout, (0, 0), (3, 0), Gait(size=2)) is None


def test_only_a_flier_crosses_a_pit():
    layout = layout_of(drawn(".O~."))
    walked, flown = (route_to(layout, (0, 0), (3, 0), Gait(flies=it)) for it in (False, True))
    assert (walked, flown.cost) == (None, 3)


def test_a_route_goes_round_a_risk_only_if_it_can_afford_to():
    layout = layout_of(drawn("...", ".#.", "..."))
    gait = Gait(risk=lambda _, step: step.to == (1, 0))
    costs = [{it.to: it.cost for it in routes(layout, (0, 0), most, gait)} for most in (6, 5)]
    assert [each[2, 0] for each in costs] == [6, 2]


def test_a_pull_ends_beside_its_source():
    assert straight_line(Space(4, 2), Space(0, 0), 9, away=False) == [(3, 1), (2, 1), (1, 0)]


def test_a_burst_does_not_go_through_a_wall():
    layout = layout_of(drawn("....", walls=[[2, 0, 2, 1]]))
    assert areas.spread(layout, Space(1, 0), Space(1, 0).around(2)) == [(0, 0), (1, 0)]


def test_a_wide_burst_stops_at_the_same_wall():
    layout = layout_of(drawn("....", walls=[[2, 0, 2, 1]]))
    assert areas.spread(layout, Space(1, 0), Space(1, 0).around(99)) == [(0, 0), (1, 0)]


def test_a_blast_lies_on_the_side_that_it_is_aimed_at():
    assert areas.blast_towards(Space(5, 5), 3, (7, 5)) == Space(6, 4, 3)


def test_a_door_is_not_worked_through_a_wall():
    walled = read_map(YARD | {"walls": [*YARD["walls"], [2, 3, 2, 4]]})
    assert doorsteps(walled)[100, 400, 200, 400] == {(0, 3), (1, 3), (0, 4), (1, 4), (2, 4)}


def test_a_known_wall_ends_where_the_fog_begins():
    hall = drawn("....", "....", walls=[[4, 1, 0, 1]])
    assert fog.known_walls(hall, {(0, 0), (1, 0), (1, 1)}) == ((0, 100, 200, 100),)


def test_the_solid_squares_that_bound_a_view_are_known():
    cave = drawn("..##.")
    assert fog.known_rows(cave, fog.revealed_from(layout_of(cave), (0, 0))) == ("..#??",)


@seeded
def test_seen_squares_are_stored_exactly(seed):
    squares = set(Random(seed).sample(list(jumble(seed).ground), seed))
    assert fog.unpacked(jumble(seed), fog.packed(jumble(seed), squares)) == squares


@seeded
def test_a_line_is_blocked_exactly_when_it_touches_a_barrier(seed):
    it, chance = jumble(seed), Random(seed)
    layout = layout_of(it)
    solid = set(it.ground) - set(open_squares(layout))
    barriers = [*it.walls, *(side for each in solid for side in sides(each).values())]
    points = [point for each in open_squares(layout) for point in sight_points(each)]
    for _ in range(200):
        line = (*chance.choice(points), *chance.choice(points))
        assert layout.blocks(line) == any(touch(line, each) for each in barriers)


@seeded
def test_sight_is_symmetric_and_agrees_with_cover(seed):
    layout = layout_of(jumble(seed))
    pairs = Random(seed).sample(list(combinations(open_squares(layout), 2)), 60)
    for one, other in ((Space(*a), Space(*b)) for a, b in pairs):
        unblocked = cover(layout, one, other) != "blocked"
        assert sees(layout, one, other) == sees(layout, other, one) == unblocked


@seeded
def test_the_field_of_view_is_the_squares_that_are_in_sight(seed):
    layout = layout_of(jumble(seed))
    squares = open_squares(layout)
    for eye in Random(seed).sample(squares, 5):
        in_sight = {each for each in squares if sees(layout, Space(*eye), Space(*each))}
        assert seen_from(layout, eye) == in_sight | {eye}


@seeded
def test_a_step_can_be_taken_back(seed):
    layout = layout_of(jumble(seed))
    steps = {(it, step.to) for it in open_squares(layout) for step in layout.steps(it)}
    assert steps == {(end, start) for start, end in steps}
