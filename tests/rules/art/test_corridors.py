"""A maze's view: its perspective, its pieces and the names of its pictures."""

from xml.etree import ElementTree

import pytest

from rules.art import masonry
from rules.art.corridors import Corridor, Row
from rules.art.perspective import path_through
from rules.grid.floors import LOOKS

BARE = Row(("",) * 5, ("",) * 6, ("",) * 5)
HALL = BARE._replace(sides=("", "", "wall", "door", "", ""))


def order_of(*rows):
    return [each.piece for _, laid in Corridor("brick", rows).layers() for each in laid]


def test_every_look_of_a_floor_is_drawn():
    assert set(masonry.looks()) == set(LOOKS)


def test_a_relative_path_is_moved_point_by_point():
    moved = path_through(lambda x, y: (2 * x, -y), "m1 1 2 0v2q1 1 2 0t2 0zh1")
    assert moved == "M2-1L6-1L6-3Q8-4 10-3Q12-2 14-3ZL4-1"


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_has_every_piece_that_a_view_can_name(look):
    ids = {each.get("id") for each in ElementTree.fromstring(masonry.sheet(look))}
    faces = [Row((it,) * 5, (it,) * 6, ("",) * 5) for it in ("wall", *masonry.ON_WALLS)]
    things = [BARE._replace(things=(it,) * 5) for it in masonry.STANDING]
    views = ([row] * reach for row in (*faces, *things) for reach in (3, 4))
    assert {piece for rows in views for piece in order_of(*rows)} == ids


def test_what_is_near_is_painted_over_what_is_far():
    order = order_of(HALL, HALL._replace(things=("", "", "chest", "", "")), HALL)
    assert order.index("door2") < order.index("chest") < order.index("door0")


@pytest.mark.parametrize("rows", [(), (HALL,), (HALL, BARE, HALL, HALL)])
def test_a_name_gives_its_corridor_back_and_fits_a_stored_backdrop(rows):
    corridor = Corridor("library", rows)
    assert Corridor.read(corridor.name) == corridor
    assert len(corridor.name) <= 100


@pytest.mark.parametrize("name", ["cave", "maze-things", "maze-ice-abc", "maze-ice-" + "z" * 16])
def test_another_name_is_no_corridor(name):
    assert Corridor.read(name) is None
