"""Character files as people save them."""

import json

import pytest

from rules.errors import Unreadable
from rules.files.characters import as_file, read_character
from tests.rules.destiny.game import destiny
from tests.rules.destiny.hero.drafts import DRAGOON, JOBS, built, hero, problems
from tests.rules.destiny.hero.muddles import spoilt


def read(encoding="utf-8", **choices):
    file = {"format": 1, "system": "Destiny", "name": "Cid", "level": "1", "choices": choices}
    return read_character(json.dumps(file, indent=2).replace("\n", "\r\n").encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_typed_by_hand_is_the_same_hero_as_the_clean_one(encoding):
    typed = read(
        encoding,
        Class="Warrior",
        opening="Three Nodes",
        captures=["Warrior Rallying Cry", "warrior_wyrm_hunter", " WARRIOR-FALLING-STAR "],
        traits={"Courage": "4", "insight": None},
        equipment=["Bronze Sword"],
        spells=None,
    )
    clean = hero(*DRAGOON, opening="three-nodes", traits={"courage": 4}, equipment=["bronze-sword"])
    assert typed == clean


@pytest.mark.parametrize("job", JOBS)
def test_a_hero_survives_export_and_import(job):
    assert read_character(as_file(built(job, 10)).encode()) == built(job, 10)


def test_a_hero_with_problems_survives_export_and_import():
    for character in map(spoilt, range(20)):
        assert read_character(as_file(character).encode()) == character


@pytest.mark.parametrize(
    "choices",
    [
        {"class": 3},
        {"captures": "warrior-hale"},
        {"captures": ["warrior-hale"] * 101},
        {"traits": [1, 2]},
        {"traits": {"courage": 2.5}},
        {"spells": ["fire"]},
    ],
)
def test_a_choice_of_the_wrong_shape_is_named(choices):
    with pytest.raises(Unreadable, match=next(iter(choices))):
        read(**choices)


@pytest.mark.parametrize(
    ("key", "given"), [("class", "x"), ("opening", "x"), ("captures", ["x"]), ("equipment", ["x"])]
)
def test_an_unknown_id_is_a_problem_with_its_choice(key, given):
    ((choice, message),) = problems(read(**{key: given}))
    assert (choice, "“x”" in message) == (key, True)


def test_an_unknown_choice_is_kept_and_flagged():
    character = read(race="Moogle")
    flags = [each.choice for each in destiny.sheet(character).flags]
    assert (character.choices, flags) == ({"race": "Moogle"}, ["race"])
