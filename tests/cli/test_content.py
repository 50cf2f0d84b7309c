"""`fftable content`."""

import json
import re

import pytest

from rules.files.characters import read_character
from tests.cli.calls import answer, call, complaint
from tests.rules.ffd20.game import ffd20


@pytest.fixture(scope="module")
def content():
    return answer("content", "ffd20")


def test_every_kind_is_listed(content):
    kinds = "races classes builds skills feats powers items monsters encounters adventures rulings"
    assert {kind for kind, entries in content.items() if entries} == set(kinds.split())


def test_every_entry_has_its_own_id_a_name_and_an_origin(content):
    for entries in content.values():
        assert len({each["id"] for each in entries}) == len(entries)
        for each in entries:
            assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", each["id"])
            assert each["name"]
            assert each["origin"] in ("source", "house")


def test_a_power_that_the_author_only_names_is_a_house_rule(content):
    fira = next(each for each in content["powers"] if each["id"] == "fira")
    facts = [fira[key] for key in ("origin", "named_in_source", "class", "level", "usage")]
    assert facts == ["house", True, "black-mage", 1, "encounter"]


def test_a_monster_has_a_level(content):
    assert all(each["level"] >= 1 for each in content["monsters"])


def test_an_encounters_file_has_known_foes_and_a_legal_party_of_its_level(content):
    monsters = {each["id"] for each in content["monsters"]}
    for each in content["encounters"]:
        file = each["file"]
        party = [read_character(json.dumps(hero).encode()) for hero in file["party"]]
        assert (file["format"], file["system"]) == (1, "ffd20")
        assert {(hero.level, ffd20.sheet(hero).unready) for hero in party} == {(each["level"], "")}
        assert all(foe["monster"] in monsters and foe["count"] for foe in file["foes"])


def test_the_list_for_people_marks_each_entry():
    assert re.search(r"fira +Fira +house, named in source", call("content", "ffd20").out)


def test_an_unknown_game_exits_2():
    assert "Use ffd20" in complaint("content", "chess")
