"""Wizardry Legacy on the command line."""

import json

import pytest

from tests.cli.calls import answer, call, complaint


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("14 --faces 14", 14, "success"),
        ("0 --kind resist --faces 2", 2, "success"),
        ("6 --kind contest --vs 11 --faces 16,7", 22, "success"),
        ("6 --kind contest --vs 11 --faces 12,7", 18, "tie"),
        ("5 --kind attack --vs 4 --faces 9", 14, "failure"),
    ],
)
def test_a_check(words, total, outcome):
    found = answer("check", "wizardry", *words.split())
    assert (found["total"], found["outcome"]) == (total, outcome)


def test_odds():
    assert answer("check", "wizardry", 14, "--odds") == {
        "odds": {"success": "7/10", "failure": "3/10"}
    }


def test_an_attack_needs_the_active_defense():
    assert "--vs" in complaint("check", "wizardry", 5, "--kind", "attack")


def written(tmp_path, level, **choices):
    path = tmp_path / "hero.json"
    file = {"format": 1, "system": "wizardry", "level": level, "choices": choices}
    path.write_text(json.dumps(file), encoding="utf-8")
    return path


def test_a_draft_with_only_the_fixed_choices_has_a_sheet(tmp_path):
    scores = {"str": 9, "dex": 7, "end": 14, "int": 15, "cun": 6, "wil": 7}
    sheet = answer(
        "sheet", written(tmp_path, 20, race="dracon", attributes=scores, **{"class": "mage"})
    )
    assert [sheet["stats"][key]["value"] for key in ("hp", "spell_dice")] == [8 + 19 * 6, 5]
    assert sheet["problems"] == []


def test_an_overspent_file_exits_1(tmp_path):
    path = written(tmp_path, 1, race="faerie", attributes={"int": 20, "cun": 13})
    status, out, _ = call("sheet", path, "--json")
    assert (status, [it["choice"] for it in json.loads(out)["problems"]]) == (1, ["attributes"])


def test_a_build_is_complete(tmp_path):
    status, out, _ = call(
        "build", "wizardry", "--class", "Ninja", "--race", "lizard man", "--level", 13
    )
    path = tmp_path / "ninja.json"
    path.write_text(out, encoding="utf-8")
    sheet = answer("sheet", path)
    assert (status, sheet["problems"], sheet["todo"]) == (0, [], [])
    assert json.loads(out)["choices"]["race"] == "lizard-man"


def test_content_gives_roles_levels_and_ready_parties():
    found = answer("content", "wizardry")
    assert {it["role"] for it in found["classes"]} == {"defender", "striker", "healer", "caster"}
    assert max(it["level"] for it in found["monsters"]) == 20
    for encounter in found["encounters"]:
        assert [it["level"] for it in encounter["file"]["party"]] == [encounter["level"]] * 4
