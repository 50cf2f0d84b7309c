"""Exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice import Faces, RandomDice, roll
from rules.dice.odds import odds
from rules.errors import Unreadable


def counted_out(text, sides):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    ways = Counter(roll(text, Faces(*faces)).total for faces in throws)
    return {total: Fraction(count, len(throws)) for total, count in ways.items()}


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    keep = draw(st.integers(1, count))
    return f"{count}d{sides}" + draw(st.sampled_from(["", f"kh{keep}", f"kl{keep}"]))


expressions = st.recursive(
    pools() | st.integers(-3, 5).map(str),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})/{}".format, inner, st.sampled_from(["2", "-3", "d3"]))
        | st.builds("{}({})".format, st.integers(1, 3), inner)
    ),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(expressions)
def test_odds_match_rolling_every_possible_throw(text):
    sides = [face.sides for face in roll(text, RandomDice(1)).faces]
    assume(prod(sides) <= 600)
    expected = counted_out(text, sides)
    assert odds(text).chances == expected
    assert odds(text).mean == sum(total * chance for total, chance in expected.items())


def test_the_best_three_of_four_dice_have_their_known_odds():
    found = odds("4d6kh3")
    assert (found.chances[3], found.chances[18]) == (Fraction(1, 1296), Fraction(21, 1296))
    assert found.mean == Fraction(15869, 1296)


def test_percentile_dice_are_even_from_1_to_100():
    even = dict.fromkeys(range(1, 101), Fraction(1, 100))
    assert odds("d%").chances == counted_out("d%", [10, 10]) == even


def test_totals_come_in_order():
    assert list(odds("0-2d2").chances) == [-4, -3, -2]


def test_a_hundred_dice_are_within_the_limit():
    assert odds("100d6").mean == 350


def test_a_roll_that_might_divide_by_zero_has_no_odds():
    with pytest.raises(Unreadable, match="divides by zero"):
        odds("6/(d2-1)")


@pytest.mark.parametrize("text", ["1000d1000", "100d100kh50", "d1000*d1000", "1000(d1000/1000)"])
def test_too_much_work_is_refused_with_the_limit(text):
    with pytest.raises(Unreadable, match="limit of 2,000,000 steps"):
        odds(text)
