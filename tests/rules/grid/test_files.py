"""The map file."""

import pytest

from rules.errors import Unreadable
from rules.grid.files import map_document, read_map
from rules.grid.maps import Map
from tests.rules.grid.samples import YARD


def test_a_map_is_written_as_it_was_read():
    more = {"theme": "snow", "start": [[0, 0]], "fog": True, "walls": [[0.25, 1, 2, 1.07]]}
    whole = YARD | more | {"picture": {"key": "abc", "at": [-0.5, 0, 10.25, 6]}}
    assert map_document(read_map(whole)) == whole


def test_walls_and_doors_may_be_missing_and_other_keys_are_left_alone():
    assert read_map({"rows": [".#"], "stairs": [0, 0]}).rows == (".#",)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rows": ["...", ".."]}, "row 1 has 2 squares, and row 0 has 3"),
        ({"rows": []}, "no squares"),
        ({"rows": "..."}, "rows: Input should be a valid list"),
        ({"rows": ["." * 101]}, "101 columns. The limit is 100 × 100"),
        ({"rows": ["."] * 101}, "101 rows. The limit is 100 × 100"),
        ({"rows": [".?"]}, r"'\?' at 1,0"),
        ({"walls": [[0, 0, 700, 0]]}, "Wall 1 reaches 700.*in squares, not pixels"),
        ({"walls": [[0, 0, 1e308, 0]]}, "Wall 1 reaches 1e"),
        ({"walls": [[0, 0, float("nan"), 0]]}, "walls.0.2: Input should be a finite number"),
        ({"walls": [[0, 0, 1]]}, "walls.0"),
        ({"walls": [[0, 0, 1, 1]] * 20_000}, "20,001 walls and doors. The limit is 20,000"),
        ({"doors": [{"at": [0, -99, 1, 0]}]}, "Door 1 reaches -99"),
        ({"start": [[3, 1]]}, "3,1 is solid"),
        ({"theme": "plaid"}, "theme must be one of stone"),
        ({"picture": {"key": "abc", "at": [5, 0, 1, 1]}}, "top left and then"),
        ({"format": 2}, "format"),
        ({"kind": "pack"}, "kind"),
    ],
)
def test_a_bad_map_is_refused_with_the_cause(changes, cause):
    with pytest.raises(Unreadable, match=cause):
        read_map(YARD | changes)


def test_a_map_from_a_stored_battle_is_held_to_the_limits_too():
    with pytest.raises(Unreadable, match="far off"):
        Map("Endless", (".",), walls=((0, 0, 10**12, 0),))
