"""The switches for how ability scores are made."""

from dataclasses import replace
from itertools import combinations

import pytest

from rules.core.house import switched
from rules.dice import RandomDice
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import (
    attempt,
    draft,
    hero,
    picked,
    problems,
    question,
    scores,
    todo,
)
from tests.rules.ffd20.hero.muddles import spoilt
from tests.rules.ffd20.hero.test_advice import outstanding
from tests.rules.ffd20.hero.test_builder import check_offers

METHODS = ("standard-array", "point-buy", "rolled")
LIMITS = [*combinations(METHODS, 1), *combinations(METHODS, 2)]
ARRAY = (16, 14, 13, 12, 11, 10)


def at_table(character, methods=METHODS, points=22):
    given = {"score-methods": methods, "point-budget": [str(points)]}
    return replace(character, house=switched(ffd20.SWITCHES, given))


def buyer(points, *numbers):
    return at_table(hero(abilities=scores(*numbers, method="point-buy")), points=points)


@pytest.mark.parametrize("allowed", LIMITS, ids=str)
def test_a_method_that_is_not_allowed_is_closed_and_refused_with_the_reason(allowed):
    character = at_table(draft(), allowed)
    options = question(character, "abilities", "method").options
    assert tuple(each.id for each in options if not each.closed) == allowed
    for each in options:
        if each.closed:
            assert "not allowed at this table" in each.closed
            assert attempt(character, each.code).reason == each.closed
    assert problems(character) == []


def test_dice_cannot_be_rolled_where_rolling_is_not_allowed():
    assert "house rule is point buy" in attempt(at_table(draft(), ["point-buy"]), "roll").reason


@pytest.mark.parametrize("allowed", LIMITS, ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_scores_made_another_way_are_a_problem_that_one_tap_fixes(method, allowed):
    character = at_table(hero(abilities=scores(*ARRAY, method=method)), allowed)
    found = ffd20.sheet(character).problems
    assert [each.choice for each in found] == ([] if method in allowed else ["abilities"])
    for each in found:
        fixed = picked(character, each.fix.code)
        assert (problems(fixed), fixed.choices["abilities"]["method"]) == ([], allowed[0])


@pytest.mark.parametrize("method", METHODS)
def test_the_builder_offers_no_way_round_the_house_rule(method):
    others = [each for each in METHODS if each != method]
    character = at_table(hero(abilities=scores(*ARRAY, method=method)), others)
    check_offers(character)
    assert "not allowed" in attempt(character, "score:str:14").reason


def test_a_smaller_budget_makes_a_problem_and_a_larger_one_leaves_points_to_spend():
    (problem,) = ffd20.sheet(buyer(18, *ARRAY)).problems
    assert problem.message == "These scores cost 22 points, 4 over the 18 allowed."
    assert "Spend 8 more points on ability scores." in outstanding(buyer(30, *ARRAY))


def test_the_builder_counts_from_the_tables_budget():
    character = buyer(25, *ARRAY)
    assert question(character, "abilities", "scores").left == "3 points left"
    assert "spend 25 points" in question(character, "abilities", "method").options[1].text
    stronger = picked(character, "score:str:17")
    assert "costs 4 more points and you have 0 left" in attempt(stronger, "score:str:18").reason


def test_a_point_that_buys_nothing_is_not_left_to_do():
    assert "abilities" not in todo(buyer(21, 13, 13, 13, 13, 13, 13))


@pytest.mark.parametrize("points", range(61))
def test_any_budget_is_spent_in_full(points):
    built = ffd20.builder.recommend(
        at_table(draft(1, "monk"), ["point-buy"], points), RandomDice(points)
    )
    assert outstanding(built) == []
    assert question(built, "abilities", "scores").left == "0 points left"


@pytest.mark.parametrize("allowed", LIMITS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_any_draft_is_completed_legally_under_any_setting(seed, allowed):
    start = spoilt(seed) if seed else draft()
    built = ffd20.builder.recommend(at_table(start, allowed, seed * 20), RandomDice(seed))
    assert outstanding(built) == []
    assert built.choices["abilities"]["method"] in allowed


def test_where_rolling_is_the_only_way_the_gm_is_told_of_rolls_made_for_the_player():
    built = ffd20.builder.recommend(at_table(draft(), ["rolled"]), RandomDice(1))
    assert any("rolled the scores" in each.message for each in ffd20.sheet(built).flags)
    assert picked(built, "restart-scores").choices["abilities"] == built.choices["abilities"]
