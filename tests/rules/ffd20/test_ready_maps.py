"""Each ready encounter's map can be played on, and a home-made encounter can have one."""

import pytest

from rules.adventures.shelf import adventures
from rules.core.actions import GM
from rules.dice import RandomDice
from rules.grid.layout import layout_of
from rules.grid.marks import Ground
from rules.grid.paths import Gait, routes
from rules.grid.squares import Space, distance
from rules.simulation.matches import read_match, ready_match, write_match
from tests.rules.ffd20.game import LIBRARY, ffd20

each_encounter = pytest.mark.parametrize(
    "ready", LIBRARY.encounters.values(), ids=list(LIBRARY.encounters)
)
HERO = ffd20.sample_party(1)[0]


def placed(ready):
    monsters = ((LIBRARY.monsters[each.monster], each.at) for each in ready.foes)
    return [(it, Space(*square, it.side)) for it, squares in monsters for square in squares]


@each_encounter
def test_a_party_of_six_and_every_monster_start_on_their_own_squares(ready):
    party = {f"hero-{at}": HERO for at in range(6)}
    opening = ffd20.combat.start_on_map(party, ready.foes, RandomDice(0), ready.deployment)
    expected = [*ready.deployment.map.start, *(space.at for _, space in placed(ready))]
    assert sorted(it.at for it in opening.battle.view(GM).tokens) == sorted(expected)


@each_encounter
def test_nobody_starts_in_harms_way(ready):
    on = ready.deployment.map
    walkers = [square for it, space in placed(ready) if not it.flies for square in space.squares]
    assert {on.ground[each] for each in (*on.start, *walkers)} <= {Ground.FLOOR, Ground.DIFFICULT}


@each_encounter
def test_the_first_hero_can_strike_in_the_first_round(ready):
    on = ready.deployment.map
    stops = [Space(*it.to) for it in routes(layout_of(on), on.start[0], 6)]
    assert min(distance(stop, space) for stop in stops for _, space in placed(ready)) <= 1


@each_encounter
def test_every_monster_fits_along_a_way_to_the_party(ready):
    on = ready.deployment.map
    for monster, space in placed(ready):
        ways = routes(layout_of(on), space.at, 30, Gait(space.size, monster.flies))
        stops = (space.moved_to(it.to) for it in ways)
        assert any(distance(stop, Space(*on.start[0])) <= 1 for stop in stops), monster.id


def test_no_two_monsters_share_a_square_in_a_ready_adventure():
    steps = [it for each in adventures(ffd20).values() for it in each.steps if it.kind == "battle"]
    assert steps
    for step in steps:
        squares = [square for _, space in placed(step) for square in space.squares]
        assert len(squares) == len(set(squares)), step.id


def test_an_encounters_simulation_file_has_its_map_and_squares():
    ready = LIBRARY.encounters["the-toll-bridge"]
    match = read_match(write_match(ready_match(ffd20, ready.id)))
    assert match.deployment.map == ready.deployment.map
    assert [each.at for each in match.foes] == [each.at for each in ready.foes]
