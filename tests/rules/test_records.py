"""The quick ways to make and copy a frozen dataclass do just what the usual ones do."""

import dataclasses
import pickle
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

from rules.core.combat.working_state import Fighter
from rules.core.records import quick, replace
from rules.core.stats import Part


@dataclass(frozen=True, slots=True)
class Knight(Fighter):
    hp: int = 9


def test_a_copy_has_the_changes_and_leaves_the_original():
    knight = Knight("a", "Cecil", hero=True)
    assert replace(knight, hp=1, known=True) == dataclasses.replace(knight, hp=1, known=True)
    assert knight == Knight("a", "Cecil", 9, hero=True)


def test_a_field_that_is_not_there_cannot_be_changed():
    with pytest.raises(AttributeError, match="mana"):
        replace(Knight("a", "Cecil"), mana=1)


@pytest.mark.parametrize("part", [Part("Base", value=3), replace(Part("Base", 1), value=3)])
def test_the_result_is_an_ordinary_frozen_record(part):
    assert (type(part), dataclasses.astuple(part)) == (Part, ("Base", 3, "", ""))
    assert pickle.loads(pickle.dumps(part)) in {part}
    with pytest.raises(FrozenInstanceError):
        part.value = 4


def test_a_class_that_would_behave_differently_is_refused():
    @dataclass(frozen=True)
    class Unslotted:
        hp: int

    @dataclass(frozen=True, slots=True)
    class Stocked:
        bag: list = field(default_factory=list)

    with pytest.raises(TypeError, match="must have slots"):
        replace(Unslotted(1), hp=2)
    with pytest.raises(TypeError, match="default_factory"):
        quick(Stocked)
