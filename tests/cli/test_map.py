"""`fftable map`."""

import json

import pytest

from tests.cli.calls import answer, call, complaint
from tests.rules.grid.samples import YARD, universal


@pytest.fixture
def file(tmp_path):
    def write(document, name="yard.json", encoding="utf-8"):
        (tmp_path / name).write_text(json.dumps(document), encoding)
        return tmp_path / name

    return write


def test_it_measures(file):
    found = answer("map", file(YARD), "--from", "2,0", "--to", "4,1")
    assert found == {"distance": 2, "cost": 3, "cover": "superior"}


def test_a_shut_door_leaves_no_way(file):
    said = call("map", file(YARD), "--from", "1,3", "--to", "1, 4").out
    assert said == "Distance 1, no way there, out of sight.\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--from", "3,1", "--to", "0,0"), "3,1 is solid"),
        (("--from", "-1,0", "--to", "0,0"), "-1,0 is off the map"),
        (("--from", "C4", "--to", "0,0"), "a column and a row"),
        (("--from", "0,0"), "both --from and --to"),
    ],
)
def test_a_bad_square_is_named(file, words, cause):
    assert cause in complaint("map", file(YARD), *words)


def test_it_draws_walls_and_doors_between_the_squares(file):
    assert "    - D -\n 4  . . .|. ." in call("map", file(YARD)).out


def test_it_prints_the_map_file_that_it_read(file):
    assert answer("map", file(YARD)).items() >= YARD.items()


def test_a_file_reads_the_same_as_people_save_it(file):
    loose = file(YARD | {"format": "1", "kind": " Map", "theme": None}, "loose.json", "utf-16")
    assert answer("map", loose) == answer("map", file(YARD))


def test_a_universal_file_is_counted_from_its_origin(file):
    found = answer("map", file(universal(), "hut.dd2vtt"))
    assert (found["name"], found["rows"]) == ("hut", ["......"] * 6)
    assert [5, 1, 1, 1] in found["walls"]
    assert found["doors"] == [
        {"at": [5, 1.5, 5, 2.5], "open": False},
        {"at": [1, 2.61, 1, 3.39], "open": True},
    ]


def cost(path, start, end):
    return answer("map", path, "--from", start, "--to", end)["cost"]


def test_either_straddling_door_can_be_walked_through_when_open(file):
    opened = answer("map", file(universal()))
    opened["doors"][0]["open"] = True
    assert (cost(file(opened), "0,2", "1,3"), cost(file(opened), "4,1", "5,2")) == (1, 1)


def test_an_object_is_in_the_way(file):
    assert cost(file(universal()), "2,3", "3,3") is None


def test_the_walls_of_a_part_that_was_not_exported_are_cut_off(file):
    lines = [[{"x": 4, "y": 3}, {"x": 60, "y": 3}], [{"x": 40, "y": 9}, {"x": 60, "y": 9}]]
    cropped = universal(line_of_sight=lines, objects_line_of_sight=None)
    assert answer("map", file(cropped))["walls"] == [[1, 1, 6, 1]]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (YARD | {"rows": ["...", ".."]}, "row 1 has 2 squares"),
        (YARD | {"walls": [[0, 0, 2560, 0]]}, "not pixels"),
        (YARD | {"rows": ["." * 101]}, "101 columns"),
        (YARD | {"walls": [[0, 0, 1, 0]] * 20_001}, "20,000 segments"),
        (YARD | {"format": 2}, "format 2"),
        (universal(line_of_sight=[[{"x": 0, "y": 0}, {"x": 2560, "y": 0}]]), "not pixels"),
        (universal(resolution={"map_size": {"x": 4, "y": 1e9}}), "100 × 100"),
        (universal(line_of_sight=[[{"x": 4, "y": 4}] * 20_001]), "20,000 segments"),
        (universal(portals=[{"closed": True}]), "portals.0.bounds"),
        ({"format": 1, "system": "ffd20", "choices": {}}, "a character file, not a map file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, document, cause):
    assert cause in complaint("map", file(document))
