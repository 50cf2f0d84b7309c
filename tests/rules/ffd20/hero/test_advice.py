"""Choosing the rest of a draft."""

from dataclasses import replace
from itertools import cycle

import pytest

from rules.dice import RandomDice
from rules.files.characters import as_file, read_character
from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.ffd20.hero.drafts import (
    attempt,
    draft,
    example,
    hero,
    picked,
    problems,
    question,
    scores,
    value,
    waived,
)
from tests.rules.ffd20.hero.muddles import spoilt, tapped
from tests.rules.ffd20.test_hero_content import each_build


def completed(character, seed=1):
    return ffd20.builder.recommend(character, RandomDice(seed))


def outstanding(character):
    sheet = ffd20.sheet(character)
    return [each.message for each in (*sheet.problems, *sheet.todo)]


def items(character):
    return [each["item"] for each in character.choices.get("equipment", ())]


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_class_comes_out_legal_and_complete_with_every_race_and_at_every_level(job):
    cases = [*zip(cycle(LIBRARY.races), range(1, 11))]
    for race, level in cases:
        built = completed(draft(level, job, race=race))
        assert outstanding(built) == [], (race, level)
        assert (built.choices["class"], built.choices["race"]) == (job, race)


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_the_recommended_gear_suits_the_class(job):
    stats = ffd20.sheet(completed(draft(2, job))).stats
    assert not [it for stat in stats.values() for it in stat.parts if "Not proficient" in it.label]
    assert "Enhancement" in [part.label for part in stats["defense.ac"].parts]


def test_a_class_that_fights_with_weapon_and_implement_has_both_enchanted():
    stats = ffd20.sheet(completed(draft(10, "red-mage", build="fencer", powers=["jolt"]))).stats
    for key in ("attack.enthunder", "attack.jolt"):
        assert [part.value for part in stats[key].parts if part.label == "Enhancement"] == [2]


@each_build
def test_a_build_is_followed_to_level_10(job, build):
    built = completed(draft(10, job.id, build=build.id))
    choices, stats = built.choices, ffd20.sheet(built).stats
    assert outstanding(built) == []
    assert sorted(choices["powers"]) == sorted(build.powers)
    assert set(choices["feats"]) <= set(build.feats)
    assert choices["race"] in build.races
    assert choices["abilities"]["scores"][build.abilities[0]] == 16
    assert len(set(items(built)) & set(build.treasure)) >= 3
    assert {"potion", "phoenix-down"} <= set(items(built))
    for key in ("defense.ac", "defense.will", f"attack.{build.powers[0]}"):
        assert [part.value for part in stats[key].parts if part.label == "Enhancement"] == [2]


def test_with_no_build_chosen_the_one_nearest_the_picks_is_followed():
    assert completed(draft(3, "black-mage", powers=["sleepga"])).choices["build"] == "hexer"


def test_a_build_is_only_advice_and_another_classs_is_no_problem():
    hexer = picked(draft(job="black-mage"), "build:hexer")
    options = question(hexer, "powers", "daily").options
    assert [each.id for each in options if each.recommended] == ["sleepga"]
    assert problems(picked(hexer, "power:comet")) == problems(picked(hexer, "class:monk")) == []
    assert "another class" in attempt(hexer, "build:bulwark").reason


@pytest.mark.parametrize("seed", range(40))
def test_a_spoilt_draft_is_completed_legally(seed):
    built = completed(spoilt(seed), seed)
    assert outstanding(built) == []
    assert read_character(as_file(built).encode()) == built


@pytest.mark.parametrize("seed", range(30))
def test_a_legal_draft_is_completed_around_its_picks(seed):
    start = tapped(seed)
    built = completed(start, seed)
    assert outstanding(built) == []
    assert set(items(start)) <= set(items(built))
    for key in {"race", "class", "racial_bonus", "alignment", "beliefs"} & set(start.choices):
        assert built.choices[key] == start.choices[key]
    # With no class yet, the picks may suit no single one.
    lists = {"skills", "feats", "powers"} if "class" in start.choices else set()
    for key in lists & set(start.choices):
        assert set(start.choices[key]) <= set(built.choices[key])


@pytest.mark.parametrize(
    "choices",
    [
        {"powers": ["fira"]},
        {"skills": ["thievery", "streetwise"]},
        {"feats": ["overture"]},
        {"job": "fighter", "feats": ["long-ears"]},
        {"job": "fighter", "racial_bonus": "cha"},
        {"job": "black-mage", "feats": ["shield-drill"]},
    ],
    ids=str,
)
def test_open_choices_are_made_to_suit_the_picks_so_far(choices):
    start = draft(**choices)
    for seed in range(3):
        built = completed(start, seed).choices
        assert all(built[key][: len(given)] == given for key, given in start.choices.items())


@pytest.mark.parametrize("name", ["kiera", "alek", "door-breaker"])
def test_finished_scores_are_left_alone(name):
    assert completed(example(name)).choices["abilities"] == example(name).choices["abilities"]


def test_scores_with_no_method_are_kept_and_given_one():
    given = (18, 14, 11, 10, 10, 8)
    built = completed(hero(abilities=scores(*given, method="")))
    assert built.choices["abilities"] == scores(*given, method="point-buy")


def test_scores_are_never_rolled_out_of_the_gms_sight():
    built = completed(draft(abilities={"method": "rolled"}))
    assert built.choices["abilities"]["method"] == "standard-array"


def test_gear_left_from_another_class_is_not_what_the_hero_fights_in():
    built = completed(hero(1, "thief", powers=["mug"], equipment=["chain-armor", "battleaxe"]))
    labels = [part.label for part in ffd20.sheet(built).stats["attack.mug"].parts]
    assert "Proficiency" in labels
    assert not [each for each in labels if "Not proficient" in each]


def test_a_finished_heros_purse_is_left_alone():
    assert value(completed(replace(hero(2, equipment=["mace"]), began_at=1)), "gil") == 95


def test_what_the_gm_waived_is_kept():
    assert "arcana" in completed(waived(hero(skills=["arcana"]))).choices["skills"]


@pytest.mark.parametrize(
    "start",
    [
        hero(4, feats=["sword-saint", "ox-blooded", "auto-protect", "deep-reserves"]),
        *map(spoilt, range(8)),
    ],
)
def test_a_draft_with_waivers_is_completed_without_new_problems(start):
    assert outstanding(completed(waived(start))) == []


def test_a_name_is_given_only_to_the_nameless():
    assert completed(draft()).name == "Cid"
    assert completed(replace(draft(), name="")).name


@pytest.mark.parametrize("level", [1, 5, 10])
def test_a_complete_hero_is_left_as_it_is(level):
    built = completed(draft(level))
    assert completed(built, seed=2) == built


def test_the_sample_party_is_four_ready_heroes():
    party = ffd20.sample_party(1)
    assert [outstanding(each) for each in party] == [[]] * 4
    assert len({each.name for each in party}) == 4
