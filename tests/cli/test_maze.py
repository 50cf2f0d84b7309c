"""`fftable maze`."""

import json

import pytest

from tests.cli.calls import answer, call, complaint


def test_its_file_can_be_walked_by_the_map_command(tmp_path):
    floor = answer("maze", "--floor", "7", "--seed", "a")
    floor["doors"] = [each | {"open": True} for each in floor["doors"]]
    (file := tmp_path / "floor.json").write_text(json.dumps(floor))
    start, end = ("{},{}".format(*floor[each]) for each in ("entrance", "stairs"))
    assert floor["depth"] == 7
    assert answer("map", file, "--from", start, "--to", end)["cost"] > 0


def test_the_seed_that_is_printed_gives_the_same_floor():
    first = call("maze").out
    seed = first.splitlines()[-1].removeprefix("Seed ").rstrip(".")
    assert call("maze", "--floor", "1", "--seed", f" {seed}").out == first
    assert "Up entrance   Dn stairs" in first


@pytest.mark.parametrize("floor", ["0", "21", "-3"])
def test_a_floor_that_the_maze_lacks_is_refused_with_the_range(floor):
    assert "from 1 to 20" in complaint("maze", "--floor", floor)
