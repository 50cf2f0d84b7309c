"""The plus die and the minus die: where they stop, and their exact odds."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.core.attempts import ALL, Attempt
from rules.core.checks import Outcome
from rules.core.house import USUAL
from rules.core.stats import Part, Stat
from rules.dice import Faces, TableDice
from rules.errors import Unreadable
from rules.systems.ffviii.switches import NEGATIVE_TOTAL
from tests.rules.ffviii.game import ffviii

CS, S, F, CF = "critical-success", "success", "failure", "critical-failure"
HARSH = NEGATIVE_TOTAL.set(USUAL, ["dice"])


def check(kind, house=USUAL):
    return next(each for each in ffviii.checks(house) if each.kind == kind)


def rolled(kind, value, vs, faces, house=USUAL):
    """Uses every face, and asks for no more."""
    dice = Faces(*faces)
    result = check(kind, house).roll(value, vs, dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("kind", "value", "vs", "faces", "total", "outcome"),
    [
        ("task", 15, 17, (6, 4), 17, S),
        ("attack", 15, 17, (6, 4), 17, F),
        ("attack", 15, 16, (6, 4), 17, S),
        # The first 10 is rolled again even if the roll is settled already.
        ("task", 15, 5, (10, 3, 4), 26, S),
        ("task", 2, 5, (1, 10, 4), -11, CF),
        ("task", 15, 40, (10, 3, 9), 31, F),
        ("task", 25, 10, (3, 10, 4), 14, S),
        # A second 10 is critical, and stops the plus die only once the roll succeeds.
        ("task", 15, 32, (10, 3, 10), 32, CS),
        ("attack", 15, 32, (10, 3, 10, 1), 33, CS),
        ("task", 15, 50, (10, 3, 10, 10, 10), 52, CS),
        ("task", 15, 99, (10, 3, 10, 2), 34, CS),
        ("task", -40, -50, (10, 3, 10, 2), -21, CS),
        ("open", 15, 0, (10, 3, 10, 10, 10, 1), 53, CS),
        # The minus die stops at zero.
        ("task", 15, 15, (3, 10, 10), -2, CF),
        ("open", 17, 0, (3, 10, 10), 0, CF),
        ("open", 18, 0, (3, 10, 10, 10), -9, CF),
        ("task", 40, 5, (3, 10, 10, 1), 22, CF),
        ("task", 5, 10, (1, 6), 0, CF),
        ("task", 5, 10, (1, 5), 1, F),
        ("task", 5, 0, (1, 6), 0, CF),
        ("open", 5, 0, (1, 5), 1, S),
        # Two 10s together, as often as they come.
        ("task", 15, 15, (10, 10, 5, 5), 15, CS),
        ("attack", 15, 15, (10, 10, 5, 5), 15, CF),
        ("task", 15, 15, (10, 10, 10, 10, 4, 5), 14, CF),
        ("task", 15, 20, (10, 10, 10, 9, 4), 20, CS),
        ("task", 15, 99, (10, 10, 10, 9, 10, 1), 27, CS),
        ("task", 40, 5, (10, 10, 3, 10, 10, 1), 22, CF),
        ("open", 15, 0, (10, 10, 1, 9), 7, CS),
    ],
)
def test_a_roll_stops_where_the_rules_say(kind, value, vs, faces, total, outcome):
    result = rolled(kind, value, vs, faces)
    assert (result.total, result.outcome) == (total, outcome)
    assert tuple(each.value for each in result.faces) == faces
    assert bool(result.note) == (outcome in (CS, CF))


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ((10, 3, 10), "Critical success: the plus die came up 10 twice."),
        ((3, 10, 10), "Critical failure: the minus die came up 10 twice."),
        ((1, 10, 9), "Critical failure: the result fell to zero or below."),
        ((10, 10, 6, 4), "Critical success: two 10s together, and the fresh roll succeeded."),
        ((10, 10, 4, 6), "Critical failure: two 10s together, and the fresh roll failed."),
    ],
)
def test_a_critical_gives_its_reason(faces, reason):
    assert rolled("task", 15, 15, faces).note == reason


def test_each_face_has_its_sign_and_colour_and_a_re_roll_is_marked():
    faces = rolled("task", 15, 15, (10, 10, 3, 10, 4)).faces
    assert [(each.shown, each.tone, each.kept) for each in faces] == [
        ("+10", "plus", False),
        ("−10", "minus", False),
        ("+3", "plus", True),
        ("−10", "minus", True),
        ("↻−4", "minus again", True),
    ]


@pytest.mark.parametrize(
    ("vs", "faces", "outcome"), [(15, (4, 5), CF), (14, (4, 5), S), (16, (5, 5), F)]
)
def test_the_harsh_reading_makes_a_failure_with_negative_dice_critical(vs, faces, outcome):
    assert rolled("task", 15, vs, faces, HARSH).outcome == outcome


@pytest.mark.parametrize(
    ("value", "vs", "row"),
    [
        (15, 15, "159/11000 531/1000 431/1000 259/11000"),
        (5, 10, "43/3960 7/40 311/500 9511/49500"),
    ],
)
def test_the_odds_match_the_rules_table_and_the_reference_shows_them(value, vs, row):
    expected = dict(zip((CS, S, F, CF), map(Fraction, row.split()), strict=True))
    assert check("task").odds(value, vs) == expected
    name = f"Action Value {value}, difficulty {vs}"
    (card,) = (each.card for each in ffviii.content()["rulings"] if each.card.name == name)
    assert [line.split(": ")[1].split()[0] for line in card.lines] == row.split()


def test_the_harsh_reading_makes_five_even_rolls_in_eleven_critical_failures():
    odds = check("task", HARSH).odds(15, 15)
    assert (odds[CF], F in odds) == (Fraction(5, 11), False)


def enumerated(roller, value, vs, depth=6):
    """The roller's own outcomes over every run of faces, and the chance of a longer run."""
    found, runs = Counter(), [()]
    while runs:
        faces = runs.pop()
        try:
            outcome = roller(value, vs, Faces(*faces)).outcome
        except Unreadable:
            outcome = "unfinished"
            if len(faces) < depth:
                runs += [(*faces, face) for face in range(1, 11)]
                continue
        found[outcome] += 10 ** (depth - len(faces))
    return {outcome: Fraction(ways, 10**depth) for outcome, ways in found.items()}


@pytest.mark.parametrize("house", [USUAL, HARSH], ids=["result", "dice"])
@pytest.mark.parametrize(
    ("kind", "value", "vs"),
    [("task", 15, 15), ("task", 0, -3), ("task", 8, 45), ("attack", 33, 20), ("open", 6, 0)],
)
def test_the_odds_agree_with_an_enumeration_of_the_roller(kind, value, vs, house):
    found = enumerated(check(kind, house).roll, value, vs)
    rest, odds = found.pop("unfinished"), check(kind, house).odds(value, vs)
    assert rest < Fraction(1, 20_000)
    assert found.keys() == odds.keys()
    assert all(0 <= odds[outcome] - found[outcome] <= rest for outcome in odds)


def test_a_hopeless_task_still_has_its_double_tens():
    # 9 in 1,000 explode twice, and 1 in 100 starts afresh: 9/1000 × 100/99.
    assert check("task").odds(-999_999_999, 999_999_999) == {
        CS: Fraction(1, 110),
        CF: Fraction(109, 110),
    }


@pytest.mark.parametrize(("vs", "total", "used"), [(20, 32, 3), (40, 42, 4), (60, 47, 5)])
def test_re_rolls_past_the_stop_are_not_counted(vs, total, used):
    typed = {"Plus die": (10,), "Minus die": (3,), "Re-rolls of a 10": (10, 10, 5)}
    dice = TableDice({(name, 10): faces for name, faces in typed.items()})
    assert (check("task").roll(15, vs, dice).total, dice.used) == (total, used)


def test_the_odds_of_a_tied_contest():
    """Nine of the pairs without a 10 are equal. Two 10s are rolled afresh: 9 in 99."""
    assert check("task").contest.reply.odds(15, 15)[Outcome.TIE] == Fraction(1, 11)


def test_a_check_says_that_it_is_critical_once_and_then_why():
    attempt = Attempt(check("task"), Stat((Part("Skill", 5),), label="Athletics"), 3)
    _, line = attempt.roll("Ann", ALL, Faces(1, 9))
    assert line.text.endswith("needing 3: critical failure. The result fell to zero or below.")
