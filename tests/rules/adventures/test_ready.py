"""Every ready adventure, and the example in each game."""

import pytest

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.shelf import adventures
from tests.rules.adventures.making import example
from tests.rules.adventures.playing import endings, play_to

ALL = [
    pytest.param(game, each, id=f"{game.KEY}-{each.id}")
    for game in systems.games()
    for each in (example(game.KEY), *adventures(game).values())
]


@pytest.mark.parametrize(("game", "adventure"), ALL)
def test_it_has_no_fault(game, adventure):
    assert faults(game, adventure) == []


@pytest.mark.parametrize(("game", "adventure"), ALL)
def test_it_can_be_played_to_each_of_its_endings(game, adventure):
    results = {it: play_to(game, adventure, it)[-1].after.state.result for it in endings(adventure)}
    assert results == {it: adventure.step[it].ending for it in endings(adventure)}
