"""A home-made potion that heals by dice, used on the sheet."""

import json

import pytest

from rules import systems
from rules.core.actions import Command
from rules.core.content.packs import Pack
from rules.dice import Faces
from tests.rules.ffd20.hero.test_items import carrying
from tests.rules.test_purse import BREW, brew


def used(action, amount, dice, wounds=30):
    item = brew("ffd20")
    power = item["powers"][0] | {"effect": [{"do": "heal", "amount": amount, "dice": "2d6"}]}
    game = systems.game("ffd20", Pack(json.dumps({"item": [item | {"powers": [power]}]})))
    command = Command(action, values=(("item", BREW),))
    return game.play.track(carrying(BREW, wounds=wounds), command, dice)


@pytest.mark.parametrize(("amount", "wounds"), [(0, 21), (3, 18)])
def test_its_dice_heal_with_its_amount(amount, wounds):
    assert used("item", amount, Faces(4, 5)).character.play["wounds"] == wounds


def test_crossing_it_off_rolls_nothing():
    assert used("cross-off", 3, Faces()).character.play["wounds"] == 30


def test_it_is_not_wasted_on_an_unhurt_hero():
    assert "Nothing in the pack would help" in used("item", 0, Faces(), wounds=0).reason
