"""Numbers that explain themselves."""

from fractions import Fraction

import pytest

from rules.core.stats import Part, Stat, as_fraction, percent


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([(1, "feat"), (3, "feat"), (2, "feat")], 3),
        ([(2, "feat"), (2, "feat")], 2),
        ([(2, "feat"), (1, "item")], 3),
        ([(2, ""), (2, "")], 4),
        ([(2, "feat"), (-1, "feat"), (-2, "feat")], -1),
    ],
)
def test_only_bonuses_of_one_type_fail_to_stack(parts, expected):
    assert Stat.of(*(Part("", *each) for each in parts)).value == expected


def test_the_losing_bonus_stays_in_sight_with_its_reason():
    stat = Stat.of(Part("Small", 1, "feat")).plus(Part("Big", 2, "feat"))
    assert [part.struck for part in stat.parts] == ["feat bonuses do not stack", ""]


def test_a_struck_bonus_does_not_displace_a_smaller_one():
    assert Stat.of(Part("Big", 2, "shield", "no free hand"), Part("Small", 1, "shield")).value == 1


@pytest.mark.parametrize(
    ("value", "how", "text"),
    [
        (17, {}, "17"),
        (0, {"bonus": True}, "+0"),
        (-2, {"bonus": True}, "−2"),
        (3, {"dice": "1d8"}, "1d8+3"),
        (0, {"dice": "1d8"}, "1d8"),
    ],
)
def test_a_stat_is_written_as_at_the_table(value, how, text):
    assert Stat((Part("", value),), **how).text == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1/10000", "under 0.1%"),
        ("1/6", "16.7%"),
        ("3/5", "60%"),
        ("9999/10000", "over 99.9%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_is_never_rounded_to_a_certainty(chance, text):
    assert percent(Fraction(chance)) == text


def test_certainty_keeps_its_denominator():
    assert as_fraction(Fraction(1)) == "1/1"
