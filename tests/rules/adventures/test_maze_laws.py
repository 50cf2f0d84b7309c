"""What holds of every maze: it keeps its secrets, and a sensible party gets through it."""

from dataclasses import replace
from random import Random

import pytest

from rules.adventures.run import Run
from rules.core.actions import Command, Refusal, Viewer
from rules.core.log import for_players
from rules.dice import RandomDice
from rules.grid.floors import FACINGS, Feature, Gate, astride, between, is_open, side
from rules.grid.maps import Door
from tests.rules.adventures.making import step
from tests.rules.adventures.mazes import Maze, floor, on
from tests.rules.adventures.table import ANN

KEY = "maze:1"
DEEDS = ("forward", "left", "right", "back", "explore", "search", "pick", "walk", "home")


def _shown(run):
    return [(run.view(it), run.actions("", it)) for it in (ANN, Viewer())]


def _play(run, commands, seed):
    """All that a player is told, and the last run. Every battle is fled from."""
    told = [_shown(run)]
    for at, command in enumerate(commands):
        dice, offered = RandomDice(f"{seed}:{at}"), {it.key for it in run.actions("", ANN)}
        if run.state.maze_chest:
            command = Command("chest-leave")
        elif due := offered & {"dodge", "fight", "orient"}:
            command = Command(min(due), by=ANN)
        turn = run.after_battle("fled", dice) if run.fight else run.apply(command, dice)
        if isinstance(turn, Refusal):
            told.append(turn)
            continue
        run = turn.after
        told.append(
            (_shown(run), [it.for_players() for it in turn.events], for_players(turn.lines))
        )
    return told, run


def _with_other_secrets(run, chance):
    """The floor, changed in every way that the party has not come upon by the end of this run."""
    known, on = run.view(ANN).body.chart, run.state.delve.floors[KEY]
    survey, stand = run.state.delve.surveys[KEY], run.state.delve.stands["maze"]
    visited = known.walked | {stand.at}
    near = {(x + i, y + j) for x, y in visited for i in (-1, 0, 1) for j in (-1, 0, 1)}
    squares = [it for it in on.ground if is_open(on, it) and it not in near]
    spare = [it for it in squares if it not in (on.floor.entrance, on.floor.stairs)]
    kept = [it for it in on.floor.features if it.at in known.seen or it.kind == "dark"]
    hidden = [
        Feature(at, chance.choice(("pit", "spinner", "fight") if at in known.seen else ("chest",)))
        for at in spare
        if not on.floor.on(at) and (at in known.seen or chance.random() < 0.3)
    ]
    sides = {side(at, way): between(on, at, way) for at in squares for way in FACINGS}
    inner = {
        at: it
        for at, it in sides.items()
        if all(is_open(on, each) and each not in near for each in astride(at))
    }
    gates = [Gate(at, "secret") for at, it in inner.items() if it == "wall"]
    gates += [Gate(at, "locked") for at, it in inner.items() if isinstance(it, Door)]
    unseen = [k for k, it in inner.items() if it == "open" and known.seen.isdisjoint(astride(k))]
    walls = [at for at, it in on.sides.items() if it == "wall"]
    assert not set(survey.tried) & {each.at for each in gates}
    secret = [each.at for each in gates if each.kind == "secret"]
    return replace(
        on,
        walls=tuple(sorted({*walls, *unseen} - {*secret})),
        doors=(*on.doors, *map(Door, secret)),
        floor=replace(on.floor, features=(*kept, *hidden), gates=(*on.floor.gates, *gates)),
    )


@pytest.mark.parametrize("seed", range(4))
def test_what_the_party_has_not_found_changes_nothing_that_it_is_told(seed):
    chance, start = Random(seed), Maze(None).run
    commands = [
        Command(chance.choice(DEEDS), "", (("to", f"{chance.randrange(20)},{at % 20}"),), ANN)
        for at in range(40)
    ]
    told, end = _play(start, commands, seed)
    other = _with_other_secrets(end, chance)
    assert other.floor.gates != start.state.delve.floors[KEY].floor.gates
    state = replace(start.state, delve=replace(start.state.delve, floors={KEY: other}))
    assert _play(Run(start.game, state, start.party), commands, seed)[0] == told


OBSTACLES = """
+--+--+--+--+--+--+--+
|Up a L   Pi Sp|t  ##|
+--+--+--+--+SS+  +--+
|Dn r 1:: ::Dk >b |##|
+--+--+--+--+  +--+--+
|## ## ## ##|K1|## ##|
+--+--+--+--+--+--+--+
"""


def test_the_policy_gets_past_every_kind_of_obstacle():
    drawn = floor(on("t", "teleporter", to_label="a"), plan=OBSTACLES, keys=["iron"])
    riddle = step("riddle", lines=[{"text": "Pass."}], gives={"flags": "passed"}, next="maze")
    squares = [{"at": [1, 1], "to": "riddle", "again": True, "unless": "passed"}]
    run, dice = Maze(drawn, riddle, squares=squares, hosted=True).run, RandomDice(1)
    for _ in range(200):
        if command := run.suggest():
            run = run.apply(command, dice).after
    assert (run.state.result, run.state.flags) == ("good", ("passed",))


def test_the_policy_turns_for_home_when_a_hero_has_fallen():
    maze = Maze(floor(), hosted=True)
    maze.forward(2)
    maze.wound("hero-1", maze.hp("hero-1"))
    assert maze.run.suggest().action == "home"
