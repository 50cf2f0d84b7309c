"""Levelling up, retraining, and going down a level without losing anything."""

from dataclasses import replace
from functools import cache

import pytest

from rules.core.character.builder import LEVEL_UP
from rules.dice import RandomDice
from rules.files.characters import as_file, read_character
from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.ffd20.hero.drafts import attempt, draft, example, hero, picked, problems, question
from tests.rules.ffd20.hero.muddles import offers, spoilt
from tests.rules.ffd20.hero.test_advice import completed, outstanding

DRILLED = hero(
    6,
    race="bangaa",
    skills=["athletics", "endurance", "heal"],
    feats=["quick-off-the-mark", "weapon-drill", "fresh-start", "sword-saint"],
    powers=["wide-arc", "braver", "speed-break"],
)


@cache
def veteran(job="fighter"):
    return completed(draft(10, job))


def asked(character):
    return [each.key for each in ffd20.builder.questions(character, LEVEL_UP.key)]


def messages(character):
    return [each.message for each in ffd20.sheet(character).problems]


@pytest.mark.parametrize(
    ("level", "keys"),
    [
        (1, ""),
        (2, "level-2 feats retrain"),
        (3, "level-3 retrain"),
        (4, "increase-4 feats retrain"),
        (5, "level-5 retrain"),
        (6, "level-6 feats retrain"),
        (7, "level-7 retrain"),
        (8, "increase-8 feats retrain"),
        (9, "level-9 retrain"),
        (10, "level-10 feats retrain"),
    ],
)
def test_a_level_asks_only_what_it_brings(level, keys):
    assert asked(ffd20.builder.at_level(veteran(), level)) == keys.split()


def test_a_new_level_leaves_its_own_choices_to_do():
    assert outstanding(ffd20.builder.at_level(completed(draft(5, "monk")), 6)) == [
        "Choose 1 more feat.",
        "Choose a level 6 utility power.",
    ]


def test_the_level_up_offers_no_earlier_feat_and_shows_its_own_as_picked():
    assert question(DRILLED, LEVEL_UP.key, "feats").left == "0 of 1 chosen"
    feats = question(picked(DRILLED, "feat:hard-to-fell"), LEVEL_UP.key, "feats")
    assert feats.left == "1 of 1 chosen"
    assert [each.id for each in feats.options if each.picked] == ["hard-to-fell"]


def test_a_feat_that_trains_a_skill_brings_that_question_too():
    assert "skills" in asked(picked(DRILLED, "feat:job-dabbler"))


def test_every_level_up_offer_is_accepted_or_refused_as_shown():
    found = dict(offers(DRILLED, [LEVEL_UP]))
    assert "retrain:skill:heal:perception" in found
    for code, closed in found.items():
        assert getattr(attempt(DRILLED, code), "reason", "") == closed, code


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_a_hero_is_legal_and_complete_at_every_earlier_level_and_comes_back_the_same(job):
    lower = veteran(job)
    for level in range(9, 0, -1):
        lower = ffd20.builder.at_level(lower, level)
        assert (lower.level, outstanding(lower)) == (level, [])
    assert ffd20.builder.at_level(read_character(as_file(lower).encode()), 10) == veteran(job)


def test_an_earlier_level_shows_none_of_what_came_later():
    third = ffd20.builder.at_level(veteran(), 3).choices
    assert [LIBRARY.powers[key].level for key in third["powers"]] == [1, 1, 1, 1, 2, 3]
    assert "increases" not in third


@pytest.mark.parametrize("name", ["kiera", "alek", "door-breaker"])
def test_the_worked_examples_come_back_the_same(name):
    first = ffd20.builder.at_level(example(name), 1)
    assert (problems(first), ffd20.builder.at_level(first, example(name).level)) == (
        [],
        example(name),
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_spoilt_draft_loses_nothing_on_the_way_down_and_up(seed):
    start = spoilt(seed)
    back = ffd20.builder.at_level(
        read_character(as_file(ffd20.builder.at_level(start, 1)).encode()), start.level
    )
    assert back.choices.get("equipment") == start.choices.get("equipment")
    for key in ("skills", "feats", "powers"):
        assert set(back.choices.get(key, ())) == set(start.choices.get(key, ()))


def test_a_feat_taken_first_but_needing_a_later_level_is_the_one_put_by():
    start = hero(4, "knight", race="moogle", feats=["sword-saint", "ox-blooded", "weapon-drill"])
    assert ffd20.builder.at_level(start, 3).choices["feats"] == ["ox-blooded", "weapon-drill"]


def test_a_prerequisite_is_not_put_by_while_its_feat_stays():
    start = hero(
        4, "knight", race="moogle", feats=["shrug-it-off", "ox-blooded", "stubborn-streak"]
    )
    assert ffd20.builder.at_level(start, 3).choices["feats"] == ["shrug-it-off", "stubborn-streak"]


def test_a_change_made_at_a_lower_level_wakes_no_later_choice_and_loses_none():
    first = picked(
        ffd20.builder.at_level(DRILLED, 1),
        "drop-skill:heal",
        "drop-power:braver",
        "power:cross-slash",
    )
    assert first.choices["powers"] == ["wide-arc", "cross-slash"]
    assert ffd20.builder.at_level(first, 6).choices["powers"] == [
        "wide-arc",
        "cross-slash",
        "speed-break",
    ]


def test_a_later_choice_that_no_longer_fits_comes_back_as_a_named_problem():
    changed = picked(
        ffd20.builder.at_level(DRILLED, 1), "drop-feat:weapon-drill", "feat:ox-blooded"
    )
    assert messages(ffd20.builder.at_level(changed, 6)) == [
        "Sword Saint needs the feat Weapon Drill."
    ]


def test_later_choices_come_back_however_the_level_rises():
    assert ffd20.sheet(replace(ffd20.builder.at_level(DRILLED, 1), level=6)) == ffd20.sheet(DRILLED)


def test_a_file_that_merely_claims_a_lower_level_has_problems():
    assert set(problems(replace(veteran(), level=3))) == {
        "increases",
        "feats",
        "powers",
        "equipment",
    }


@pytest.mark.parametrize(
    ("choice", "old", "new"),
    [
        ("feat", "fresh-start", "ox-blooded"),
        ("skill", "heal", "perception"),
        ("power", "speed-break", "we-are-not-finished"),
    ],
)
def test_a_retrained_choice_is_the_old_one_at_an_earlier_level(choice, old, new):
    after = picked(DRILLED, f"retrain:{choice}:{old}:{new}")
    assert ({old, new} & set(after.choices[f"{choice}s"]), problems(after)) == ({new}, [])
    assert ffd20.sheet(ffd20.builder.at_level(after, 5)) == ffd20.sheet(
        ffd20.builder.at_level(DRILLED, 5)
    )
    assert ffd20.builder.at_level(ffd20.builder.at_level(after, 1), 6) == after
    assert picked(after, "undo-retraining") == DRILLED


def test_a_choice_can_be_retrained_again_at_the_next_level():
    once = ffd20.builder.at_level(picked(DRILLED, "retrain:skill:heal:perception"), 7)
    twice = picked(once, "retrain:skill:perception:intimidate")
    skills = [ffd20.builder.at_level(twice, level).choices["skills"][2] for level in (5, 6, 7)]
    assert skills == ["heal", "perception", "intimidate"]


def test_the_feat_given_up_can_be_the_levels_new_one():
    after = picked(DRILLED, "retrain:feat:fresh-start:ox-blooded", "feat:fresh-start")
    assert ffd20.builder.at_level(ffd20.builder.at_level(after, 5), 6) == after


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("retrain:power:braver:wide-arc", "can only become another daily power"),
        ("retrain:power:braver:shellbust", "can only become another daily power"),
        ("retrain:power:braver:comet", "belongs to the black mage"),
        ("retrain:feat:weapon-drill:full-draw", "needs the feat Weapon Drill"),
        ("retrain:feat:fresh-start:weapon-drill", "taken already"),
        ("retrain:feat:fresh-start:fresh-start", "being given up"),
        ("retrain:feat:fresh-start:", "no feat"),
        ("retrain:feat:hard-to-fell:ox-blooded", "came with an earlier level"),
        ("retrain:race:bangaa:hume", "came with an earlier level"),
        ("undo-retraining", "Nothing has been retrained"),
    ],
)
def test_a_bad_retraining_is_refused_with_its_reason(code, reason):
    assert reason in attempt(picked(DRILLED, "feat:hard-to-fell"), code).reason


def test_there_is_one_retraining_a_level_and_none_at_the_first():
    once = picked(DRILLED, "retrain:skill:heal:perception")
    assert (
        "Heal has become Perception already"
        in attempt(once, "retrain:power:braver:cross-slash").reason
    )
    assert "new level" in attempt(hero(skills=["heal"]), "retrain:skill:heal:athletics").reason


@pytest.mark.parametrize(
    ("code", "needs"),
    [
        ("retrain:feat:weapon-drill:ox-blooded", "Sword Saint needs the feat Weapon Drill"),
        ("retrain:skill:endurance:perception", "Fresh Start needs training in Endurance"),
    ],
)
def test_a_feat_whose_prerequisite_was_retrained_away_is_kept_as_a_problem(code, needs):
    after = picked(DRILLED, code)
    (problem,) = ffd20.sheet(after).problems
    assert problem.message == f"{needs}, which was retrained away at level 6."
    assert {"sword-saint", "fresh-start"} <= set(after.choices["feats"])
    assert picked(after, problem.fix.code) == DRILLED
    assert problems(ffd20.builder.at_level(after, 5)) == []


def test_a_hero_who_rises_a_level_at_a_time_follows_the_build():
    character = replace(completed(draft(1, "archer", build="trapper")), began_at=1)
    for level in range(2, 11):
        character = ffd20.builder.recommend(
            ffd20.builder.at_level(character, level), RandomDice(level)
        )
        assert outstanding(character) == []
    assert character.choices["powers"] == list(LIBRARY.jobs["archer"].builds[1].powers)
