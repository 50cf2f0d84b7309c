"""Reading and rolling dice notation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Faces, RandomDice, parse, roll
from rules.errors import Unreadable


def total(text, *faces):
    dice = Faces(*faces)
    result = roll(text, dice)
    dice.finish()
    return result.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20", [11], 11),
        ("3d8 + 5", [3, 5, 8], 21),
        ("2d6-1d4", [6, 2, 3], 5),
        ("4d6kh3", [6, 1, 4, 4], 14),
        ("2d20kl1", [17, 4], 4),
        ("2d20kh", [4, 17], 17),
        ("3(d8+2)", [1, 2, 3], 12),
        ("3*(d8+2)", [1], 9),
        ("2(2(d4)+1)", [1, 2, 3, 4], 12),
        ("2+3*d6", [4], 14),
        ("(2+3)*d6", [4], 20),
        ("10-d4-1", [3], 6),
        ("24/d4/2", [3], 4),
        ("3(4)", [], 12),
    ],
)
def test_notation_is_worked_out_in_the_usual_order(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(("text", "expected"), [("d8/2", 3), ("(d8-10)/2", -2), ("-d8/2", -4)])
def test_division_rounds_down_and_not_toward_zero(text, expected):
    assert total(text, 7) == expected


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [("1d20+-5", [12], 7), ("3(d8+-1)", [4, 5, 6], 12), ("d20--2", [9], 11), ("+d4", [2], 2)],
)
def test_a_signed_modifier_can_follow_an_operator(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1D20 + 5", "1d20+5"),
        ("1d20−2", "1d20-2"),
        ("1d20 – 2", "1d20-2"),
        ("3 (d8 + 2)", "3(d8+2)"),
        ("4D6KH3", "4d6kh3"),
        ("１ｄ２０＋５", "1d20+5"),
        ("2d6×2", "2d6*2"),
        ("\ufeff 1d20\u00a0+\t5\r\n", "1d20+5"),
    ],
)
def test_other_ways_of_typing_read_like_the_plain_form(typed, plain):
    assert (parse(typed).root, parse(typed).label) == (parse(plain).root, "")


@pytest.mark.parametrize(
    "label",
    [
        *("dodge the dragon", "d", "2nd try", "(sneaky)", "khopesh", "ティファ！", "<b>Cid</b>"),
        *("2nd attack", "at goblin 2", "vs AC 15", "half-orc", "attack - 2nd try", "Attack!"),
        *(
            "disarm",
            "advance",
            "combat advantage",
            "sword + board",
            "hit/miss",
            "ask R2D2",
            "ok :)",
        ),
    ],
)
def test_words_after_a_roll_are_kept_as_its_label(label):
    result = roll(f"1d20+6 {label}", Faces(9))
    assert (result.total, result.expression.label) == (15, label)


@pytest.mark.parametrize(
    "text",
    [
        *("1d20 5", "1d20 1d4", "d6+1.5", "2d6 x 2", "d6)", "d6!", "d6 !", "d20 >= 9", "d20 + STR"),
        *("1d20+5 to hit 2d6 damage", "1d20 (+2)", "1d20 attack (+2 flanking)", "1d8 fire x2"),
        *("1d8 [1d6]", "1d20 [+5]", "1d8 slashing + STR", "1d8 fire +", "1d20 plus 3", "2d6r1"),
        *("2d6ro<2", "1d8 fire +5str", "1d8 fire and d6", "1d8 fire d 6"),
    ],
)
def test_what_looks_like_more_notation_is_never_taken_for_a_label(text):
    with pytest.raises(Unreadable, match="Expected"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "2d20+5 kh1",
        "2d20+5 attack kl1",
        "4d6 dl1",
        "2d6 r1",
        "2d6 ro<2",
        "2d6+3 axe ro<2",
        "d6 a !",
    ],
)
def test_notation_that_is_lacking_or_apart_from_its_dice_is_refused(text):
    with pytest.raises(Unreadable, match="not notation that can be rolled here"):
        parse(text)


@pytest.mark.parametrize("text", ["1d20 Goblin-2", "1d20 attack 1/2", "1d20 goblin 2 + 3"])
def test_what_could_be_a_label_or_a_sum_is_refused(text):
    with pytest.raises(Unreadable, match="could be a label or a sum"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "expected", "label"),
    [
        ("1d8 slashing + 1d6 fire + 3", [5, 2], 10, "slashing, fire"),
        ("1d8[slashing]+1d6[fire]+3", [5, 2], 10, "slashing, fire"),
        ("1d8 slashing+3", [5], 8, "slashing"),
        ("1d20 attack -1d4 bane", [15, 2], 13, "attack, bane"),
        ("1d8 + fire 1d6 + [str] 3", [5, 2], 10, "fire, str"),
        ("(1d8 cold + 2) * 2 critical", [5], 14, "cold, critical"),
        ("8d6 fire / 2", [3] * 8, 12, "fire"),
        ("1d20+6 [+1 sword]", [9], 15, "+1 sword"),
        ("/r 1d20+2", [9], 11, ""),
        ("/ROLL d20 luck", [9], 9, "luck"),
        ("4d6k3", [6, 1, 4, 3], 13, ""),
        ("4d6dl1", [6, 1, 4, 3], 13, ""),
        ("4d6dh1", [6, 1, 4, 3], 8, ""),
        ("1d20+5 adv", [4, 17], 22, ""),
        ("1d20+5 DIS", [4, 17], 9, ""),
        ("d20 adv + 5", [4, 17], 22, ""),
        ("1d20+1d4 Stealth with advantage", [4, 17, 2], 19, "Stealth"),
        ("1d20+5 (disadvantage) Stealth", [4, 17], 9, "Stealth"),
    ],
)
def test_every_term_counts_whatever_words_stand_among_them(text, faces, expected, label):
    assert (total(text, *faces), parse(text).label) == (expected, label)
    assert total(parse(text).text, *faces) == expected


@pytest.mark.parametrize(
    ("tens", "ones", "expected"), [(4, 2, 42), (10, 7, 7), (7, 10, 70), (10, 10, 100), (9, 9, 99)]
)
def test_percentile_dice_are_tens_then_ones(tens, ones, expected):
    assert total("d%", tens, ones) == expected


def test_dropped_dice_stay_among_the_faces():
    faces = roll("4d6kh3", Faces(6, 1, 4, 4)).faces
    assert [(it.value, it.kept) for it in faces] == [(6, True), (1, False), (4, True), (4, True)]


def test_a_dropped_percentile_drops_both_of_its_dice():
    result = roll("2d%kh1", Faces(1, 9, 10, 10))
    assert (result.total, [it.kept for it in result.faces]) == (100, [False, False, True, True])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("1d0", "sides"),
        ("d", "sides"),
        ("1/0", "divides by zero"),
        ("0d6", "dice"),
        ("9999999d9999999", "1,000 dice"),
        ("1d20+", "end of the roll"),
        ("(1d20", "closing bracket"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6dl2", "drop 2 of 2"),
        ("2d20 adv", "one d20"),
        ("1d8+3 adv", "one d20"),
        ("1d20 adv dis", "both"),
        ("/r", "nothing to roll"),
        ("0(d6)", "at least 1"),
        ("fireball", "fireball"),
        pytest.param("(" * 10_000, "500 characters", id="10,000 brackets"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        roll(text, RandomDice(1))


@pytest.mark.parametrize(
    ("at_limit", "past_limit", "cause"),
    [
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d4", "500d6+501d4", "1,000 dice"),
        ("10(10(10d6))", "10(10(11d6))", "1,000 dice"),
        ("d1000", "d1001", "1,000 sides"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 deep"),
        pytest.param("1+" * 249 + "11", "1+" * 250 + "1", "500 characters", id="length"),
    ],
)
def test_each_limit_is_exact(at_limit, past_limit, cause):
    roll(at_limit, RandomDice(1))
    with pytest.raises(Unreadable, match=cause):
        parse(past_limit)


def test_repeating_plain_numbers_takes_no_time():
    assert total("999999999(999999999(1))") == 999_999_999**2


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("0123456789dDkhl%+-*/() x−.", max_size=14))
def test_any_text_is_either_rolled_or_refused(text):
    try:
        result = roll(text, RandomDice(1))
    except Unreadable:
        return
    assert all(1 <= face.value <= face.sides for face in result.faces)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"+-*()[] ", " fire ", " 3 ", "1d7", " 1d7 "]), max_size=8))
def test_a_die_that_is_written_is_rolled_or_the_roll_is_refused(pieces):
    text = "1d7 " + "".join(pieces)
    try:
        faces = roll(text, RandomDice(1)).faces
    except Unreadable:
        return
    assert len(faces) >= text.count("d7")
