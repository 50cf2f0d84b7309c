"""Hp, mp, gil and items between battles. This Warrior has 29 hp, 6 mp, 270 gil and two potions."""

import pytest

from rules.core.actions import GM, Command, Viewer
from tests.rules.destiny.game import destiny
from tests.rules.destiny.hero.drafts import draft, hero

CID, PLAYER = hero(equipment=["potion", "potion"]), Viewer()


def track(character, action, given="", by=PLAYER):
    values = (("item" if action == "use" else "amount", str(given)),)
    return destiny.play.track(character, Command(action, values=values, by=by))


def after(*steps):
    character = CID
    for step in steps:
        character = track(character, *step).character
    return character


def gauge(character, key):
    return next(each for each in destiny.sheet(character).gauges if each.key == key)


def rested(character):
    (night,) = destiny.RESTS
    return destiny.play.finish_rest(destiny.play.begin_rest(character, night), night)


@pytest.mark.parametrize(
    ("steps", "key", "left"),
    [
        ([("damage", 10)], "hp", 19),
        ([("damage", 10), ("heal", 99)], "hp", 29),
        ([("damage", 99), ("heal", 5)], "hp", 5),
        ([("mp", -4)], "mp", 2),
        ([("mp", -4), ("mp", 99)], "mp", 6),
        ([("gil", 30), ("gil", -300)], "gil", 0),
        ([("use", "potion")], "gil", 270),
    ],
)
def test_a_gauge_moves_within_its_bounds(steps, key, left):
    assert gauge(after(*steps), key).value == left


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (("damage", -1), "whole number"),
        (("heal", "lots"), "whole number"),
        (("mp", -7), "6 are left"),
        (("gil", -271), "270 gil"),
        (("use", "ether"), "not one of the choices"),
        (("die",), "cannot be done"),
        (("raise",), "cannot be done"),
    ],
)
def test_what_cannot_be_done_is_refused(step, reason):
    assert reason in track(CID, *step).reason


def test_an_item_runs_out():
    assert "nothing to use" in track(after(*[("use", "potion")] * 2), "use", "potion").reason


def test_0_hp_is_defeated_and_dead_only_by_choice():
    assert gauge(after(("damage", 99)), "hp").note == "defeated"
    assert gauge(after(("damage", 99), ("die",)), "hp").note == "dead"


def test_only_the_gm_brings_back_the_dead():
    dead = after(("damage", 99), ("die",))
    assert (destiny.play.trackers(dead, PLAYER), rested(dead)) == ((), dead)
    assert gauge(track(dead, "raise", by=GM).character, "hp").value == 1


def test_a_nights_rest_restores_hp_and_mp_but_no_items():
    assert rested(after(("damage", 99), ("mp", -6), ("use", "potion"))) == after(("use", "potion"))


def test_a_draft_without_a_class_has_nothing_to_track():
    assert destiny.play.trackers(draft(), GM) == ()
