"""Chance, seeds and typed faces."""

import pytest

from rules.dice import Faces, RandomDice, read_faces, roll
from rules.errors import Unreadable


def test_the_same_seed_gives_the_same_faces():
    assert roll("20d20", RandomDice("kupo")) == roll("20d20", RandomDice("kupo"))


@pytest.mark.parametrize("seed", [None, 1])
def test_a_die_shows_each_of_its_faces_and_no_other(seed):
    assert {face.value for face in roll("1000d6", RandomDice(seed)).faces} == {1, 2, 3, 4, 5, 6}


def test_too_few_faces_are_refused():
    with pytest.raises(Unreadable, match="Too few"):
        roll("2d6", Faces(3))


def test_too_many_faces_are_refused():
    dice = Faces(3, 4)
    roll("d6", dice)
    with pytest.raises(Unreadable, match="Too many"):
        dice.finish()


@pytest.mark.parametrize("face", [0, 7])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(Unreadable, match="d6 shows 1 to 6"):
        roll("d6", Faces(face))


@pytest.mark.parametrize("text", ["3,5,7", " 3, 5 7 ", "3;5;7,", "3.5.7", "３，５，７"])
def test_faces_can_be_parted_in_any_usual_way(text):
    assert read_faces(text) == (3, 5, 7)


@pytest.mark.parametrize("text", ["3,five", "-3", pytest.param("9" * 5000, id="long")])
def test_what_is_not_a_face_is_refused(text):
    with pytest.raises(Unreadable, match="is not a face"):
        read_faces(text)
