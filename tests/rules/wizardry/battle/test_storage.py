"""A battle that was stored by an earlier release still opens, keeps its secrets and plays on."""

from pathlib import Path

import pytest

from rules.core.activity import Snapshot
from tests.rules.wizardry.battle.table import ADA, Table
from tests.rules.wizardry.heroes import wizardry


@pytest.fixture
def stored():
    """Round 2. Ada has declared with real dice, and Bo is poisoned. Never write the file again."""
    table, path = Table(), Path(__file__).with_name("version-1.json")
    table.battle = wizardry.combat.read_battle(Snapshot(path.read_text(encoding="utf-8")))
    return table


def test_it_opens_as_it_was_left(stored):
    view = stored.battle.view(ADA)
    assert (view.moment, view.headline) == ("Round 2", "Still to choose: Bo")
    assert (stored.lost("ogre-2"), stored["bo"].mp, stored.effects("bo")) == (6, 37, ["poisoned"])
    assert "Troll" not in repr(view)


def test_it_plays_on_with_its_real_dice_and_its_house_rules(stored):
    stored.declare("bo", "cast-ember-dart", "hedge-witch-1").set("hedge-witch-1", hp=0).play()
    assert (stored.lost("ogre-1"), stored.lost("bo")) == (7 + 6, 1)


def test_it_remembers_the_last_round(stored):
    assert stored.offer("bo", "repeat").tags == ("Ember Dart on Ogre 2",)
