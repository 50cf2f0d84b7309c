import json
import re

import pytest

from rules.core.combat.deployment import Deployment
from rules.core.content.mapped import WrittenMap, written_map
from rules.errors import Unreadable
from rules.files.maps import read_file
from rules.grid.files import map_document, read_map
from rules.grid.floor_plans import drawn
from rules.grid.floors import Feature, Gate, between, side, turned
from rules.grid.maps import Door

PLAN = """
    +--+--+--+--+
    |UpDK1|a  ##|
    +  +SS+vv+--+
    |b LPi1Dn>::|
    +--+--+--+--+
"""
FEATURES = [
    {"kind": "message", "on": "a", "text": "Mind the step."},
    {"kind": "teleporter", "on": "b", "to_label": "a"},
]
BARE = {"rows": ["." * 19 + "#"] * 20, "depth": 2, "entrance": [0, 0], "stairs": [5, 5]}


def written(**keys):
    given = {"plan": PLAN, "keys": ["brass-key"], "features": FEATURES} | keys
    return WrittenMap.model_validate_json(json.dumps(given)).read


def test_a_plan_says_what_is_on_each_side():
    floor = written()
    assert between(floor, (0, 0), "east") == Door(side((0, 0), "east"))
    assert between(floor, (0, 0), "south") == "open"
    assert between(floor, (0, 0), "north") == between(floor, (2, 0), "east") == "wall"
    assert between(floor, (1, 0), "east") == "wall"
    assert between(floor, (1, 1), "north") == Gate((100, 100, 200, 100), "secret")
    assert between(floor, (1, 1), "west") == Gate((100, 100, 100, 200), "locked")
    assert between(floor, (1, 1), "east").key == "brass-key"
    assert between(floor, (2, 1), "north").towards == "south"


def test_a_plan_places_stairs_and_features():
    floor = written().floor
    assert (floor.entrance, floor.stairs) == ((0, 0), (2, 1))
    assert set(floor.features) == {
        Feature((1, 0), "key", key="brass-key"),
        Feature((1, 1), "pit"),
        Feature((3, 1), "dark"),
        Feature((2, 0), "message", text="Mind the step."),
        Feature((0, 1), "teleporter", to=(2, 0)),
    }


def test_a_floor_is_drawn_in_the_letters_of_a_plan():
    floor = written()
    lines = drawn(floor, floor.floor)
    assert [each[:13] for each in lines[1:4]] == ["|UpDK1|Ms|##|", "+  +SS+vv+--+", "|TeLPi1Dn>::|"]
    assert [len(each) for each in lines] == [61] * 41


def test_a_floor_comes_back_whole_from_its_file_and_from_an_adventure():
    floor = written(depth=7, look="ice", facing="east", wandering=0)
    assert read_map(json.loads(json.dumps(map_document(floor)))) == floor
    assert written_map(floor).read == floor


def test_a_door_makes_its_own_gap_whichever_way_it_is_written():
    floor = read_map(BARE | {"walls": [[0, 1, 3, 1]], "doors": [{"at": [2, 1, 1, 1]}]})
    assert floor.walls == ((0, 100, 100, 100), (200, 100, 300, 100))
    assert between(floor, (1, 0), "south") == Door((100, 100, 200, 100))


def test_another_tools_keys_make_no_floor():
    door = {"at": [0, 0, 1, 0], "kind": "oak"}
    assert (
        read_map({"rows": [".."], "entrance": "west", "features": 3, "doors": [door]}).floor is None
    )


def test_a_files_words_are_read_however_they_are_spelt():
    door = {"at": [0, 1, 1, 1], "kind": "One way", "towards": " South"}
    floor = read_file(json.dumps(BARE | {"look": "ICE", "doors": [door]}).encode(), "A").map.floor
    assert (floor.look, floor.gates[0].kind, floor.gates[0].towards) == ("ice", "one-way", "south")


def test_turning_goes_round():
    assert [turned("north", it) for it in (-1, 1, 2, 4)] == ["west", "east", "south", "north"]


def feature(kind, **keys):
    return {"features": [{"at": [1, 1], "kind": kind, **keys}]}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rows": ["." * 6] * 6}, "is 20 × 20 squares, and this is 6 × 6"),
        ({"rows": ["." * 19 + "O"] * 20}, "has 'O' at 19,0"),
        ({"walls": [[0, 0, 2, 2]]}, "wall from 0,0 to 2,2 is off the grid"),
        ({"walls": [[0.5, 1, 2, 1]]}, "wall from 0.5,1 to 2,1 is off the grid"),
        ({"doors": [{"at": [0, 1, 2, 1]}]}, "one square wide"),
        ({"doors": [{"at": [19, 1, 19, 2]}]}, "between 18,1 and 19,1 leads into solid rock"),
        ({"doors": [{"at": [0, 1, 1, 1], "kind": "one-way", "towards": "east"}]}, "north or south"),
        ({"doors": [{"at": [0, 1, 1, 1], "key": "brass"}]}, "its `kind`, which is locked"),
        ({"entrance": [19, 0]}, "The entrance cannot be there: 19,0 is solid"),
        ({"stairs": [0, 0]}, "a square each"),
        ({"depth": 21}, "depth: Input should be less than or equal to 20"),
        (feature("teleporter", to=[19, 3]), "teleporter at 1,1 cannot lead there: 19,3 is solid"),
        (feature("teleporter", to=[1, 1]), "which is a teleporter"),
        (feature("teleporter"), "needs `to`"),
        (feature("message", text=" "), "needs `text`"),
        (feature("message", text="a" * 401), "at most 400 characters"),
        ({"features": [{"at": [1, 1], "kind": "pit"}] * 2}, "1,1 has more than one pit"),
        ({"features": [{"at": [1, 1], "kind": "pit"}] * 401}, "at most 400 items"),
    ],
)
def test_a_broken_floor_is_refused_with_the_cause(keys, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        read_map(BARE | keys)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"plan": PLAN.replace("Pi", "Qq")}, "“Qq” at 1,1"),
        ({"plan": PLAN.replace("Pi", "P")}, "Line 4 of the plan has 12 letters"),
        ({"plan": PLAN.replace("SS", ">>")}, "“>” on the north side of 1,1"),
        ({"plan": PLAN.replace("Up", "  ")}, "needs an `entrance`"),
        ({"plan": PLAN.replace("Pi", "Dn")}, "“Dn” at 1,1 and 2,1"),
        ({"keys": []}, "key 1 at 1,0"),
        ({"features": [{"kind": "pit", "on": "z"}]}, "the label “z”"),
    ],
)
def test_a_broken_plan_is_refused_with_the_cause(keys, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        written(**keys)


def test_a_battle_cannot_be_laid_on_a_floor():
    with pytest.raises(Unreadable, match="is a floor of Wizardry's maze"):
        Deployment(written())
