"""A cursed thing does nothing in the pack, and once it is on there is no way to be rid of it."""

from dataclasses import replace

import pytest

from rules.core import trading
from rules.core.actions import Refusal
from rules.dice import RandomDice
from tests.rules.wizardry.heroes import after, choose, plain, problems, values, wizardry

delving, in_use = wizardry.adventuring.delving, wizardry.adventuring.in_use
SHIRT, SHIELD, AXE = (
    "nightshirt-of-invulnerability",
    "shield-of-the-last-word",
    "axe-of-many-grievances",
)


def given(key, **choices):
    return trading.handed(wizardry, plain(**choices), key, 1)


def wearing(key, **choices):
    return after(given(key, **choices), f"equip:{key}")


def test_it_does_nothing_in_the_pack():
    assert values(given(SHIRT), "resistance") == (0,)


def test_it_works_once_it_is_on():
    hero = wearing(SHIRT, equipment=["robe"])
    assert (values(hero, "resistance"), delving.curses(hero)) == ((16,), [SHIRT])


@pytest.mark.parametrize(
    ("worn", "code"),
    [
        (SHIRT, f"sell:{SHIRT}"),
        (SHIRT, "equip:robe"),
        (SHIELD, "equip:blade"),
        (AXE, "equip:buckler"),
    ],
)
def test_the_builder_will_not_take_it_off(worn, code):
    hero = wearing(worn, equipment=["robe", "blade", "buckler"])
    assert "is cursed" in choose(hero, code).reason


@pytest.mark.parametrize(
    ("worn", "code"), [(SHIRT, "buy:robe"), (SHIELD, "buy:blade"), (SHIRT, f"drop:{SHIRT}")]
)
def test_no_other_pick_displaces_it(worn, code):
    assert worn in in_use(after(wearing(worn), code))


def test_it_cannot_be_handed_over():
    assert "is cursed" in trading.handed(wizardry, wearing(SHIRT), SHIRT, -1).reason


def test_putting_earlier_choices_back_leaves_it_on():
    hero = replace(wearing(SHIRT), choices=plain(equipment=["robe"]).choices)
    assert (in_use(hero), problems(hero)) == ([SHIRT], [])


def test_a_rest_leaves_it_on():
    rested = wizardry.play.finish_rest(wearing(SHIRT), wizardry.RESTS[0])
    assert delving.curses(rested) == [SHIRT]


def test_once_lifted_it_is_in_the_pack_and_can_be_sold():
    hero = delving.uncursed(wearing(SHIRT))
    assert in_use(hero) == []
    assert not isinstance(choose(hero, f"sell:{SHIRT}"), Refusal)


def test_choosing_the_rest_never_puts_it_on():
    draft = replace(given(SHIRT), began_at=None)
    assert delving.curses(wizardry.builder.recommend(draft, RandomDice(0))) == []


@pytest.mark.parametrize("key", [SHIRT, "quiet"])
def test_the_catalogue_has_nothing_cursed_or_rare(key):
    shelves = wizardry.builder.questions(plain(), "equipment")
    assert f"buy:{key}" not in [option.code for each in shelves for option in each.options]
    assert "not for sale" in choose(plain(), f"buy:{key}").reason
