"""The three ways to make ability scores."""

import pytest

from rules.core.character.builder import Pick
from rules.dice import Faces
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import (
    ABILITIES,
    attempt,
    draft,
    hero,
    picked,
    problems,
    question,
    scores,
    todo,
)

TYPED = "6661 6551 5441 4431 3331 2221"


def numbers(character):
    return [character.choices["abilities"]["scores"][each] for each in ABILITIES]


def bought(*given):
    return hero(abilities=scores(*given, method="point-buy"))


def array(*given):
    return hero(abilities=scores(*given, method="standard-array"))


def test_the_standard_array_starts_with_16_in_the_classs_best_ability():
    given = numbers(picked(draft(1, "black-mage"), "method:standard-array"))
    assert (sorted(given), given[3]) == ([10, 11, 12, 13, 14, 16], 16)


def test_taking_another_abilitys_number_swaps_the_two():
    assert numbers(picked(array(16, 14, 13, 12, 11, 10), "score:cha:16")) == [
        10,
        14,
        13,
        12,
        11,
        16,
    ]


def test_a_number_outside_the_array_is_refused():
    assert "standard array" in attempt(array(16, 14, 13, 12, 11, 10), "score:str:18").reason


def test_an_array_number_used_twice_is_a_problem():
    assert problems(array(16, 16, 13, 12, 11, 10)) == ["abilities"]


def test_part_of_the_array_is_a_draft():
    assert (problems(array(16, 14)), "abilities" in todo(array(16, 14))) == ([], True)


def test_point_buy_starts_from_an_8_and_five_10s_with_22_points():
    start = picked(draft(), "method:point-buy")
    assert sorted(numbers(start)) == [8, 10, 10, 10, 10, 10]
    assert question(start, "abilities", "scores").left == "22 points left"


@pytest.mark.parametrize(
    ("score", "cost"), [(11, 1), (12, 2), (13, 3), (14, 5), (15, 7), (16, 9), (17, 12), (18, 16)]
)
def test_a_score_costs_what_the_table_says(score, cost):
    after = picked(bought(10, 10, 10, 10, 10, 8), f"score:str:{score}")
    assert question(after, "abilities", "scores").left == f"{22 - cost} points left"


@pytest.mark.parametrize(("score", "cost"), [(9, 1), (10, 2), (11, 3)])
def test_the_8_costs_a_point_for_each_step_to_10(score, cost):
    after = picked(bought(10, 10, 10, 10, 10, 8), f"score:cha:{score}")
    assert question(after, "abilities", "scores").left == f"{22 - cost} points left"


def test_the_next_step_shows_its_price():
    row = question(bought(17, 10, 10, 10, 10, 8), "abilities", "scores").options[0]
    assert row.lines == ("Next step: 4 points",)


def test_exactly_22_points_are_legal_and_complete():
    exact = bought(18, 14, 11, 10, 10, 8)
    assert (problems(exact), "abilities" in todo(exact)) == ([], False)


def test_23_points_are_one_over():
    assert "23 points, 1 over" in ffd20.sheet(bought(18, 15, 10, 10, 10, 8)).unready


def test_unspent_points_are_only_something_to_do():
    short = bought(18, 14, 10, 10, 10, 8)
    assert (problems(short), "abilities" in todo(short)) == ([], True)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("score:con:15", "Constitution 15 costs 2 more points and you have 1 left."),
        ("score:int:9", "Only one score can be under 10"),
        ("score:cha:7", "8 to 18"),
        ("score:str:19", "8 to 18"),
    ],
)
def test_an_illegal_purchase_is_refused(code, reason):
    assert reason in attempt(bought(18, 14, 10, 10, 10, 8), code).reason


@pytest.mark.parametrize(
    ("given", "codes"),
    [
        ((18, 16, 10, 10, 10, 8), ["score:con:15", "score:con:14"]),
        ((10, 10, 10, 8, 8, 8), ["score:int:9", "score:int:10", "score:wis:10"]),
    ],
)
def test_illegal_purchases_can_be_mended_a_step_at_a_time(given, codes):
    assert problems(picked(bought(*given), *codes)) == []


def test_mending_never_admits_a_score_that_cannot_be_bought():
    assert "8 to 18" in attempt(bought(25, 10, 10, 10, 10, 8), "score:str:20").reason


def test_the_array_carries_over_into_point_buy():
    given = [10, 11, 12, 13, 14, 16]
    assert numbers(picked(array(*given), "method:point-buy")) == given


@pytest.mark.parametrize(
    ("text", "faces", "how"),
    [("", TYPED.replace(" ", ""), "rolled by the app"), (TYPED, "", "real dice")],
)
def test_rolling_keeps_three_of_four_dice_and_tells_the_gm_how(text, faces, how):
    result = ffd20.builder.choose(draft(), Pick("roll", text), Faces(*map(int, faces)))
    assert numbers(result.character) == [18, 16, 13, 11, 9, 6]
    (event,) = result.lines
    assert (how in event.text, [len(it.faces) for it in event.rolls]) == (True, [4] * 6)


@pytest.mark.parametrize(
    ("text", "reason"), [("6661", "24 faces"), ("7" * 24, "1 to 6"), ("x" * 24, "not a face")]
)
def test_impossible_real_dice_are_refused(text, reason):
    assert reason in attempt(draft(), "roll", text).reason


def test_rolled_scores_can_be_swapped_but_not_invented():
    rolled = attempt(draft(), "roll", TYPED).character
    assert numbers(picked(rolled, "score:cha:18")) == [6, 16, 13, 11, 9, 18]
    assert "rolls were" in attempt(rolled, "score:cha:17").reason


def test_scores_never_carry_over_into_rolls_that_were_not_made():
    unrolled = picked(bought(18, 14, 11, 10, 10, 8), "method:rolled")
    assert "scores" not in unrolled.choices["abilities"]
    assert "roll" in attempt(unrolled, "score:str:18").reason


def test_trying_another_method_does_not_lose_the_rolls():
    rolled = attempt(draft(), "roll", TYPED).character
    assert picked(rolled, "method:standard-array", "method:rolled") == rolled


@pytest.mark.parametrize(
    ("given", "flagged"),
    [((16, 10), True), ((18, 10), False), ((18, 18), False), ((18, 18, 12), True)],
)
def test_rolled_modifiers_outside_4_to_8_before_race_are_flagged_only(given, flagged):
    sheet = ffd20.sheet(hero(race="elezen", abilities=scores(*given, 10, 10, 10, 10)))
    assert (bool(sheet.flags), sheet.problems) == (flagged, ())


@pytest.mark.parametrize("score", [2, 19])
def test_a_score_that_dice_cannot_give_is_a_problem(score):
    assert problems(hero(abilities=scores(score, 10, 10, 10, 10, 10))) == ["abilities"]


@pytest.mark.parametrize("given", [(16, 14, 13, 12, 11, 10), (18, 14, 11, 10, 10, 8)])
def test_fair_scores_with_no_method_are_a_draft(given):
    unnamed = hero(abilities=scores(*given, method=""))
    assert (problems(unnamed), "abilities" in todo(unnamed)) == ([], True)


def test_leaving_out_the_method_does_not_excuse_any_scores():
    assert problems(hero(abilities=scores(*[18] * 6, method=""))) == ["abilities"]


@pytest.mark.parametrize("name", ["luck", ""])
def test_a_score_for_no_ability_is_a_problem(name):
    assert problems(hero(abilities={"method": "rolled", "scores": {name: 30}})) == ["abilities"]
