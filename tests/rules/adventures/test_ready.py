"""Every ready adventure, and the example in each game."""

import pytest

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.shelf import adventures
from rules.art.corridors import Corridor
from rules.dice import RandomDice
from rules.grid import floor_faults
from rules.grid.floors import between, is_open
from rules.simulation.journeys import Journey, travel
from tests.rules.adventures.making import example
from tests.rules.adventures.playing import endings, play_to, sample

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


@pytest.mark.parametrize(
    ("adventure", "step", "depth", "given"),
    [
        ("keep-it-down", "maze", 1, {"thumb-key"}),
        ("the-same-old-tune", "pages", 2, set()),
        ("the-same-old-tune", "ear", 3, {"tuning-fork"}),
    ],
)
def test_a_designed_floor_is_fair_with_only_the_key_that_its_riddle_gives(
    adventure, step, depth, given
):
    on = adventures(systems.game("wizardry"))[adventure].step[step].map.read
    assert (on.floor.depth, floor_faults.faults(on, given)) == (depth, [])


def test_the_second_floor_is_its_own_mirror_image_but_for_two_secret_doors():
    on = adventures(systems.game("wizardry"))["the-same-old-tune"].step["pages"].map.read

    def kind(square, facing):
        way = between(on, square, facing)
        return way if isinstance(way, str) else getattr(way, "kind", "door")

    twins = {"north": "north", "south": "south", "east": "west", "west": "east"}
    pairs = [
        (kind((x, y), facing), kind((19 - x, y), twin))
        for x, y in on.ground
        for facing, twin in twins.items()
        if x < 10 and facing != "west" and is_open(on, (x, y))
    ]
    assert [each for each in pairs if each[0] != each[1]] == [("door", "secret")] * 2


def test_the_first_fight_takes_place_in_the_maze_where_the_party_stands():
    game = systems.game("wizardry")
    journey = Journey(game, sample(game, 1), adventures(game)["keep-it-down"])
    fight = next(filter(None, (it.after.fight for it in travel(journey, RandomDice(0)))))
    assert Corridor.read(fight.backdrop).look == "brick"
