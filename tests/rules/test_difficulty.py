"""Difficulty: of the ready encounters, of a forecast, and of a line-up that is looked for."""

from collections import Counter, deque
from dataclasses import replace

import pytest

from rules import systems
from rules.core.combat.battle import Foes
from rules.simulation.forecast import verdict
from rules.simulation.line_ups import search
from rules.simulation.matches import ready_match
from rules.simulation.runs import simulate


@pytest.fixture
def match():
    game = systems.game("wizardry")
    return replace(ready_match(game, game.encounters()[0].id), ready=None)


def test_a_hard_line_up_is_hard_with_other_dice_too(match):
    found = deque(search(match, "hard", "seed", keep=False), 1)[0]
    again = deque(simulate(replace(match, foes=found.foes), 100, "other dice"), 1)[0]
    assert found.fits
    # The band is 60 to 90%, and each of the two figures may be some 8 points off.
    assert 0.5 <= again.win_rate <= 0.97


def test_monsters_that_cannot_make_the_difficulty_give_the_nearest_and_say_so(match):
    game = match.game
    strong = {f"hero-{at}": each for at, each in enumerate(game.sample_party(20)[:1])}
    rats = replace(match, party=strong, foes=(Foes("cellar-rat"),))
    found = deque(search(rats, "hard", "seed", keep=True), 1)[0]
    assert (found.fits, {each.monster for each in found.foes}) == (False, {"cellar-rat"})


@pytest.mark.parametrize(
    ("won", "falls", "word"),
    [
        (0.99, 0.14, "Easy"),
        (1, 0.15, "Standard"),
        (0.98, 0.1, "Standard"),
        (0.93, 0.6, "Standard"),
        (0.99, 0.61, "Hard"),
        (0.92, 0.3, "Hard"),
        (0.6, 1, "Hard"),
        (0.59, 1, "Dire"),
        (0.29, 1, "Deadly"),
    ],
)
def test_the_forecast_names_the_difficulty(won, falls, word):
    assert verdict(won, falls) == word


@pytest.mark.parametrize("system", systems.KEYS)
def test_the_ready_encounters_cover_ten_levels_with_a_mix_of_difficulties(system):
    ready = systems.game(system).encounters()
    mix = Counter(each.difficulty for each in ready)
    assert {each.level for each in ready} >= set(range(1, 11))
    assert mix["easy"] <= len(ready) / 4
    assert mix["standard"] >= len(ready) / 2
    assert mix["hard"] >= 3
