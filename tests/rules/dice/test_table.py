"""Real dice, typed into the boxes of named rolls."""

import pytest

from rules.dice import Faces, TableDice, Wanted, roll, wanted_for
from rules.dice.table import read_boxes
from rules.errors import Unreadable


def typed_for(text, *faces):
    boxes = [each.field for each in wanted_for(text) for _ in range(each.dice)]
    return read_boxes(zip(boxes, faces, strict=True))


def test_a_face_goes_to_the_roll_that_it_names_and_to_no_other():
    dice = TableDice({("Damage", 6): (5,)}, Faces(1, 2, 3))
    others = [dice.roll(6), dice.named("Healing").roll(6), dice.aside.named("Damage").roll(6)]
    assert (others, dice.named("Damage").roll(6)) == ([1, 2, 3], 5)


def test_an_empty_box_is_rolled_by_the_app_and_moves_no_other_face():
    dice = typed_for("d1+3d6", "", "", "", "4")
    assert (roll("d1+3d6", dice).faces[3].value, dice.used) == (4, 1)


def test_each_term_has_boxes_of_its_own():
    found = [(each.name, each.dice) for each in wanted_for("1d8 slashing + 2(1d6+1) - 1d6")]
    assert found == [("1d8 slashing", 1), ("1d6", 2), ("−1d6", 1)]


def test_a_face_whose_roll_did_not_happen_is_named():
    dice = TableDice({("To hit", 20): (3,), ("Damage", 6): (5, 2)})
    dice.named("To hit").roll(20)
    assert (dice.used, dice.unneeded) == (1, "Real dice not needed: Damage (5, 2).")


@pytest.mark.parametrize(("text", "total"), [("0", 10), ("10", 10), (" 7 ", 7), ("７", 7)])
def test_a_d10s_box(text, total):
    assert roll("d10", typed_for("d10", text)).total == total


@pytest.mark.parametrize(
    ("tens", "ones", "total"),
    [("70", "3", 73), ("10", "5", 15), ("00", "7", 7), ("00", "0", 100), ("90", "0", 90)],
)
def test_the_box_for_a_tens_die_takes_00_to_90(tens, ones, total):
    assert roll("d%", typed_for("d%", tens, ones)).total == total


@pytest.mark.parametrize("text", ["0", "7", "3 4", "3.4", "-3", "six", "9" * 5000], ids=len)
def test_what_a_die_cannot_show_is_refused_with_the_rolls_name(text):
    with pytest.raises(Unreadable, match="Damage: a d6 shows 1 to 6"):
        read_boxes([("d6:Damage", text)])


def test_a_face_past_the_last_box_is_refused():
    with pytest.raises(Unreadable, match="do not fit"):
        TableDice({("Damage", 6): (0, 5)}).confine([Wanted("Damage", 6)])
