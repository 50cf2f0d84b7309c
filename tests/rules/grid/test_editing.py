"""The editor's tools. Points are in hundredths of a square."""

import pytest

from rules.errors import Unreadable
from rules.grid import aligning, editing, generating
from rules.grid.files import map_document, read_map
from rules.grid.layout import layout_of
from rules.grid.maps import Door, Picture
from rules.grid.marks import Ground
from rules.grid.outlines import outlines
from rules.grid.paths import Gait, routes
from tests.rules.grid.samples import drawn

FLOOR = drawn("....", "....", "....")
WALLED = drawn("....", "....", "....", walls=[[0, 1, 4, 1]])


def test_a_quick_brush_leaves_no_gap():
    assert editing.brush("~", FLOOR, [(50, 150), (350, 150)]).rows == ("....", "~~~~", "....")


def test_a_rectangle_may_be_dragged_backwards_and_off_the_map():
    assert editing.fill("w", FLOOR, [(900, 900), (250, 150)]).rows == ("....", "..ww", "..ww")


def test_a_wall_snaps_to_corners():
    assert editing.wall(FLOOR, [(290, 110), (20, 80)]).walls == ((0, 100, 300, 100),)


def test_a_tapped_door_makes_its_own_gap():
    made = editing.door(WALLED, [(150, 110)])
    assert made.walls == ((0, 100, 100, 100), (200, 100, 400, 100))
    assert made.doors == (Door((100, 100, 200, 100)),)


def test_a_second_tap_opens_the_door():
    assert editing.door(editing.door(WALLED, [(150, 110)]), [(150, 95)]).doors[0].open


def test_a_room_has_four_walls():
    assert set(editing.room(FLOOR, [(150, 50), (250, 150)]).walls) == {
        (100, 0, 300, 0),
        (100, 200, 300, 200),
        (100, 0, 100, 200),
        (300, 0, 300, 200),
    }


def test_a_room_in_rock_is_dug_out_and_needs_no_walls():
    made = editing.room(drawn("####", "####", "####"), [(150, 150), (250, 150)])
    assert (made.rows[1], made.walls) == ("#..#", ())


def test_a_room_next_door_does_not_wall_up_the_door():
    first = editing.door(editing.room(FLOOR, [(50, 50), (150, 250)]), [(195, 150)])
    both = editing.room(first, [(250, 50), (350, 250)])
    assert layout_of(both, [both.doors[0].at]).joins((1, 1), (2, 1))


def test_a_tap_erases_one_square_of_a_wall_and_not_the_ground():
    made = editing.erase(editing.fill("~", WALLED, [(0, 0), (399, 299)]), [(150, 110)])
    assert made.walls == ((0, 100, 100, 100), (200, 100, 400, 100))
    assert set(made.rows) == {"~~~~"}


def test_a_drag_erases_all_inside_it():
    full = drawn("~~~", "~~~", walls=[[0, 1, 3, 1]], doors=[{"at": [1, 0, 1, 1]}], start=[[0, 0]])
    assert editing.erase(full, [(0, 0), (200, 200)]) == drawn("..~", "..~", walls=[[2, 1, 3, 1]])


def test_the_party_does_not_start_under_a_new_tree():
    on = editing.party_start(FLOOR, [(50, 50), (150, 50)])
    assert editing.brush("T", on, [(50, 50)]).start == ((1, 0),)


def test_resizing_moves_everything_together_and_cuts_at_the_edge():
    on = drawn("~.", walls=[[0, 0, 2, 0]], start=[[0, 0], [1, 0]])
    moved = drawn("..", ".~", walls=[[1, 1, 2, 1]], start=[[1, 1]])
    assert editing.resized(on, 2, 2, (1, 1)) == moved


def test_a_map_cannot_grow_past_the_limit():
    with pytest.raises(Unreadable, match="101 × 3"):
        editing.resized(FLOOR, 101, 3)


@pytest.mark.parametrize(
    ("size", "name", "side"),
    [((10_000, 3000), "coast", 100), ((1500, 1000), "Crypt [30x20]", 50), ((1400, 980), "x", 140)],
)
def test_a_pictures_squares_are_guessed(size, name, side):
    assert aligning.guessed(*size, name).side == side


def test_a_picture_with_a_margin_is_laid_so_that_its_lines_meet_the_grid():
    made = aligning.aligned(FLOOR, "pic", (530, 310), aligning.Grid(50, 120, 10))
    assert (made.width, made.height, made.picture.at) == (10, 6, (-40, -20, 1020, 600))


def test_a_rough_drag_finds_the_squares_of_a_picture_without_a_margin():
    laid = Picture("pic", (0, 0, 2000, 1000))
    assert aligning.matched(laid, (1000, 500), [(203, 198), (795, 804)]) == aligning.Grid(100)


def test_a_ring_has_an_outline_and_a_hole():
    ring = {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}
    assert sorted(map(sorted, outlines(ring))) == [
        [(0, 0), (0, 3), (3, 0), (3, 3)],
        [(1, 1), (1, 2), (2, 1), (2, 2)],
    ]


@pytest.mark.parametrize("kind", generating.KINDS)
@pytest.mark.parametrize("size", generating.SIZES)
def test_a_generated_map_can_be_walked_whole_without_harm_and_has_features(kind, size):
    unharmed = Gait(allows=lambda start, step: step.ground is not Ground.HARMFUL)
    for seed in range(4):
        on = generating.generated(kind, size, str(seed))
        layout = layout_of(on, (each.at for each in on.doors))
        safe = {at for at, it in on.ground.items() if it in (Ground.FLOOR, Ground.DIFFICULT)}
        assert {each.to for each in routes(layout, on.start[0], gait=unharmed)} == safe
        assert len(set(on.ground.values())) >= 3
        assert read_map(map_document(on)) == on


@pytest.mark.parametrize("kind", generating.KINDS)
def test_the_seed_decides_the_map(kind):
    one, same, other = (generating.generated(kind, "medium", seed) for seed in "aab")
    assert one == same != other
