"""The d20 rolls, against the rulebook's own figures."""

from fractions import Fraction as F

import pytest

from rules.core.house import USUAL
from rules.dice import Faces
from tests.rules.wizardry.heroes import wizardry

CHECKS = {each.kind: each for each in wizardry.checks(USUAL)}


@pytest.mark.parametrize(
    ("kind", "value", "vs", "faces", "total", "outcome"),
    [
        ("under", 14, 0, (14,), 14, "success"),
        ("under", 14, 0, (15,), 15, "failure"),
        ("under", 0, 0, (1,), 1, "failure"),
        ("under", 20, 0, (20,), 20, "success"),
        ("resist", -3, 0, (2,), 2, "success"),
        ("resist", 0, 0, (3,), 3, "failure"),
        ("resist", 20, 0, (20,), 20, "success"),
        ("contest", 6, 11, (16, 7), 22, "success"),
        ("contest", 6, 11, (12, 7), 18, "tie"),
        ("contest", 0, 30, (20, 1), 20, "failure"),
        ("attack", 5, 4, (9,), 14, "failure"),
        ("attack", 5, 4, (10,), 15, "success"),
        ("attack", 0, 40, (19,), 19, "success"),
        ("attack", 0, 40, (18,), 18, "failure"),
        ("attack", 40, 0, (2,), 42, "failure"),
        ("attack", 40, 0, (3,), 43, "success"),
    ],
)
def test_a_roll(kind, value, vs, faces, total, outcome):
    result = CHECKS[kind].roll(value, vs, Faces(*faces))
    assert (result.total, result.outcome) == (total, outcome)


@pytest.mark.parametrize(
    ("kind", "value", "vs", "odds"),
    [
        ("under", 14, 0, {"success": F(7, 10), "failure": F(3, 10)}),
        ("under", 0, 0, {"failure": 1}),
        ("under", 25, 0, {"success": 1}),
        ("resist", 0, 0, {"success": F(1, 10), "failure": F(9, 10)}),
        ("attack", 99, 0, {"success": F(9, 10), "failure": F(1, 10)}),
        ("attack", 0, 99, {"success": F(1, 10), "failure": F(9, 10)}),
        ("attack", 5, 4, {"success": F(11, 20), "failure": F(9, 20)}),
        # Five behind: 14 + 13 + ... + 1 ways to win, and 15 to tie.
        ("contest", 6, 11, {"success": F(105, 400), "tie": F(15, 400), "failure": F(280, 400)}),
        ("contest", 20, 0, {"success": 1}),
    ],
)
def test_odds(kind, value, vs, odds):
    assert CHECKS[kind].odds(value, vs) == odds


def test_an_automatic_result_gives_its_reason():
    notes = [CHECKS["attack"].roll(0, 0, Faces(face)).note for face in (2, 10, 19)]
    assert notes == ["A 1 or 2 always misses.", "", "A 19 or 20 always hits."]


def test_a_contest_keeps_the_other_sides_roll():
    result = CHECKS["contest"].roll(6, 11, Faces(16, 7))
    assert (result.theirs, result.their_total) == (1, 18)


def test_experience():
    assert (wizardry.XP[:3], wizardry.XP[-1]) == ((0, 1000, 3000), 190_000)
