"""The FFVIII RPG from the command line."""

import json

import pytest

from tests.cli.calls import answer, call, complaint


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("15 --vs 17 --faces 6,4", 17, "success"),
        ("15 --vs 17 --kind attack --faces 6,4", 17, "failure"),
        ("15 --kind open --faces 10,3,10,4", 36, "critical-success"),
        ("15 --vs 15 --faces 3,10,10", -2, "critical-failure"),
        ("15 --vs 15 --faces 4,5 --house negative-total=dice", 14, "critical-failure"),
    ],
)
def test_a_check(words, total, outcome):
    found = answer("check", "ffviii", *words.split())
    assert (found["total"], found["outcome"]) == (total, outcome)


def test_a_check_for_people_shows_signs_re_rolls_and_the_reason():
    assert call("check", "ffviii", 15, "--vs", 15, "--faces", "3,10,10").out.splitlines() == [
        "[+3, −10, ↻−10] makes -2 against 15: critical failure",
        "Critical failure: the minus die came up 10 twice.",
    ]


def test_odds_are_exact():
    assert answer("check", "ffviii", 5, "--vs", 10, "--odds")["odds"] == {
        "critical-success": "43/3960",
        "success": "7/40",
        "failure": "311/500",
        "critical-failure": "9511/49500",
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("15", "--vs"),
        ("15 --vs 15 --faces 10,3", "Too few"),
        ("15 --vs 15 --faces 3,10,10,4", "Too many"),
        ("15 --vs 15 --faces 10,3,10,4", "Too many"),
        ("15 --vs 15 --faces 11,3", "1 to 10"),
        ("15 --vs 15 --kind save", "task, attack or open"),
    ],
)
def test_a_check_that_cannot_be_read(words, cause):
    assert cause in complaint("check", "ffviii", *words.split())


@pytest.mark.parametrize(("rank", "status"), [(8, 0), (9, 1)])
def test_a_file_of_attributes_and_skills_gives_its_stats(tmp_path, rank, status):
    scores = {"strength": 7, "vitality": 6, "magic": 6, "spirit": 6, "speed": 6, "luck": 5}
    choices = {"attributes": scores, "skills": {"Martial Arts": str(rank)}}
    path = tmp_path / "zell.json"
    path.write_text(json.dumps({"format": 1, "system": "ffviii", "choices": choices}))
    found = call("sheet", path, "--json")
    stats = json.loads(found.out)["stats"]
    assert (found.status, stats["av.martial-arts"]["value"]) == (status, 7 + rank)
    assert (stats["hp"]["value"], stats["attribute.luck"]["value"]) == (55, 5)


def test_a_package_is_built_as_a_class(tmp_path):
    path = tmp_path / "medic.json"
    path.write_text(call("build", "ffviii", "--class", "Field Medic", "--level", 7).out, "utf-8")
    found = answer("sheet", path)
    assert (found["level"], found["problems"], found["todo"]) == (7, [], [])


def test_content_gives_roles_and_ready_files():
    found = answer("content", "ffviii")
    assert {it["role"] for it in found["classes"]} == {"vanguard", "artillery", "support"}
    for encounter in found["encounters"]:
        assert [it["level"] for it in encounter["file"]["party"]] == [encounter["level"]] * 4


def test_a_d10s_0_is_10():
    assert answer("check", "ffviii", "15", "--vs", "15", "--faces", "0,3,4")["total"] == 26
