"""`fftable sheet` and `fftable build`."""

import json

import pytest

from tests.cli.calls import CHARACTERS, answer, call, complaint

KIERA, ALEK = CHARACTERS / "kiera.json", CHARACTERS / "alek.json"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "hero.json"
        path.write_text(text, encoding="utf-8")
        return path

    return save


def kiera_with(old, new):
    return KIERA.read_text(encoding="utf-8").replace(old, new)


def test_a_sheet_names_its_character():
    found = answer("sheet", KIERA)
    assert (found["name"], found["system"], found["level"]) == ("Kiera", "ffd20", 8)


def test_a_stat_is_a_value_and_labelled_parts():
    stat = answer("sheet", KIERA)["stats"]["attack.longbow"]
    assert (stat["value"], stat["parts"][0]) == (10, {"label": "Half level", "value": 4})


def test_a_sheet_has_the_fixed_stat_keys():
    keys = "ability.str check.cha skill.arcana defense.ac defense.fortitude defense.reflex "
    keys += "defense.will hp surges initiative speed attack.longbow"
    assert set(keys.split()) <= set(answer("sheet", KIERA)["stats"])


@pytest.mark.parametrize("job", ["paladin", "thief", "red-mage", "black-mage"])
@pytest.mark.parametrize("level", [1, 10])
def test_the_parts_listed_sum_to_the_value(saved, job, level):
    built = call("build", "ffd20", "--class", job, "--level", level, "--seed", 1).out
    for key, stat in answer("sheet", saved(built))["stats"].items():
        assert sum(part["value"] for part in stat["parts"]) == stat["value"], key


def test_each_file_gives_one_line_in_order():
    lines = call("sheet", KIERA, ALEK, "--json").out.splitlines()
    assert [json.loads(line)["name"] for line in lines] == ["Kiera", "Alek"]


def test_a_draft_with_only_things_to_do_exits_0():
    found = answer("sheet", KIERA)
    assert found["problems"] == []
    assert {"choice": "feats", "message": "Choose 5 more feats."} in found["todo"]


def test_an_unknown_id_in_any_file_exits_1_and_every_sheet_is_printed(saved):
    status, out, _ = call("sheet", saved(kiera_with("elezen", "tonberry")), ALEK, "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, second["problems"]) == (1, [])
    assert first["problems"] == [{"choice": "race", "message": "There is no race “tonberry”."}]


@pytest.mark.parametrize(("text", "cause"), [('{"format": 99}', "format 99"), ('{"fo', "cut off")])
def test_one_unreadable_file_is_named_and_nothing_is_printed(saved, text, cause):
    message = complaint("sheet", KIERA, saved(text), "--json")
    assert ("hero.json" in message, cause in message) == (True, True)


@pytest.mark.parametrize("name", ["missing.json", ""])
def test_what_is_not_a_file_is_named(tmp_path, name):
    assert str(tmp_path / name) in complaint("sheet", tmp_path / name)


@pytest.mark.parametrize("name", ['<b>Cid</b> "=1+1"', "ティファ"])
def test_a_name_is_shown_as_typed(saved, name):
    path = saved(kiera_with('"Kiera"', json.dumps(name)))
    assert answer("sheet", path)["name"] == name
    assert call("sheet", path).out.startswith(f"{name}: Level 8 elezen archer")


def test_the_sheet_for_people_has_the_parts_details_and_problems(saved):
    status, out, _ = call("sheet", saved(kiera_with("stealth", "cooking")))
    assert status == 1
    for text in ("+4 Half level, +3 Dexterity, +2 Proficiency", "Good", "no skill “cooking”"):
        assert text in out


def test_a_built_hero_has_no_problem_and_nothing_to_do(saved):
    found = answer("sheet", saved(call("build", "ffd20").out))
    assert (found["level"], found["problems"], found["todo"]) == (1, [], [])


def test_build_takes_a_class_race_and_level():
    built = answer("build", "FFd20", "--class", "Black Mage", "--race", "moogle", "--level", 6)
    assert (built["format"], built["system"], built["level"]) == (1, "ffd20", 6)
    assert (built["choices"]["class"], built["choices"]["race"]) == ("black-mage", "moogle")


def test_the_seed_decides_the_hero():
    heroes = [call("build", "ffd20", "--seed", seed).out for seed in (0, 0, 1, 2, 3)]
    assert (heroes[0] == heroes[1], len(set(heroes)) > 1) == (True, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chess", "no game “chess”"),
        ("ffd20 --class onion-knight", "no class “onion-knight”"),
        ("ffd20 --race tonberry", "no race “tonberry”"),
        ("ffd20 --level 0", "levels 1 to 10"),
        ("ffd20 --level 11", "levels 1 to 10"),
        ("ffd20 --level six", "whole number"),
    ],
)
def test_a_bad_flag_to_build_exits_2(words, cause):
    assert cause in complaint("build", *words.split())
