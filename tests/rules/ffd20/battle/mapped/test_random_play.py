"""Whatever is done on a map, by any of the content, the rules keep their promises."""

from itertools import combinations
from random import Random

import pytest

from rules.core.actions import GM, Command, Refusal, Viewer
from rules.core.combat.battle import Foes
from rules.core.combat.deployment import Deployment
from rules.dice import RandomDice
from rules.grid.squares import distance, square_name
from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.grid.samples import drawn
from tests.rules.playing import sample_party

RUIN = (
    "....~~......",
    ".#..~~..O...",
    ".#......O..T",
    "....ff......",
    "..C.........",
    ".......^^...",
    "..W.........",
    "............",
)
WALLS = [[6, 0, 6, 2], [6, 3, 6, 4], [9, 5.5, 11.5, 7]]
DOORS = [{"at": [6, 2, 6, 3]}]


def opening(seed):
    chance = Random(seed)
    heroes = sample_party(ffd20, chance.choice((1, 5, 9)))
    kinds = chance.sample(sorted(LIBRARY.monsters), 3)
    foes = [Foes(each, hidden=chance.random() < 0.2) for each in kinds]
    on = Deployment(drawn(*RUIN, walls=WALLS, doors=DOORS, fog=seed % 2 == 1))
    party = {f"hero-{at}": each for at, each in enumerate(heroes)}
    return ffd20.combat.start_on_map(party, foes, RandomDice(seed), on).battle


def check(battle):
    field = battle.state.field
    assert all(field.layout.fits(each.space) for each in battle.state.order)
    standing = [each.space for each in battle.state.order if not each.down]
    assert all(distance(*pair) for pair in combinations(standing, 2))


def at_random(battle, chance):
    """One of the forms on offer to someone who can act, filled in with open choices."""
    view = battle.view(GM)
    if not view.able:
        return None
    who = chance.choice(view.able).id
    viewer = Viewer(heroes=frozenset(battle.heroes)) if who.startswith("hero") else GM
    forms = [it for it in battle.actions(who, viewer) if not it.closed]
    form = chance.choice([it for it in forms if not it.key.startswith(("set:", "improvise"))])
    values = []
    for field in form.fields:
        choices = [each.value for each in field.choices if not each.closed]
        if choices and field.kind != "more":
            values.append((field.name, chance.choice(choices)))
    ways = [it for it in view.plans(who).ways if it.action == form.key and it.destinations]
    if ways and chance.random() < 0.5:
        values.append(("square", square_name(chance.choice(ways[0].destinations).to)))
    needs = {it.name for it in form.fields if it.least or it.name == "square"}
    given = {"square" if name == "to" else name for name, _ in values}
    complete = needs <= given and (values or form.fields == ())
    return Command(form.key, who, tuple(values), viewer) if complete else None


@pytest.mark.parametrize("seed", range(4))
def test_what_is_offered_is_accepted_and_nobody_ends_inside_a_wall_or_another(seed):
    battle, chance, dice = opening(seed), Random(seed), RandomDice(seed)
    for _ in range(25):
        command = (battle.state.round and at_random(battle, chance)) or battle.suggest()
        if not command:
            break
        progress = battle.apply(command, dice)
        assert not isinstance(progress, Refusal), (command, progress)
        battle = progress.battle
        battle.narrated(progress.events)
        check(battle)
    assert ffd20.combat.read_battle(battle.stored()).state == battle.state


@pytest.mark.parametrize("seed", range(4))
def test_the_policy_is_never_refused(seed):
    battle, dice = opening(seed), RandomDice(seed)
    for _ in range(100):
        if command := battle.suggest():
            progress = battle.apply(command, dice)
            assert not isinstance(progress, Refusal), (command, progress)
            battle = progress.battle
            check(battle)
