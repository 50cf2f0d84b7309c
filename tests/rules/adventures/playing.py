"""Playing whole adventures, for tests and for their authors.

python -m tests.rules.adventures.playing GAME ID [SEED] [HEROES] prints one run.
"""

import sys
from itertools import cycle, islice
from random import Random

from rules import systems
from rules.adventures.run import Turn
from rules.adventures.shelf import adventures
from rules.core.actions import Command
from rules.dice import RandomDice
from rules.simulation.journeys import Journey, travel
from tests.rules.playing import sample_party

MOST_SEEDS = 200


def sample(game, level, heroes=4):
    found = islice(cycle(sample_party(game, level)), heroes)
    return {f"hero-{at}": each for at, each in enumerate(found, 1)}


def endings(adventure):
    return [each.id for each in adventure.steps if each.ending]


def _short_cut(state, chance):
    squares = [it.to for maze in state.adventure.mazes.values() for it in maze.squares]
    return Command("jump", values=(("step", chance.choice(squares)),))


def _fate(chance):
    """The GM settles each battle, and half of the challenges and traps, by the toss of a coin.

    Nobody walks a maze or shops above it: the GM jumps to a step that it leads to.
    """
    decided = set()

    def meddle(run):
        state = run.state
        step, now = state.adventure.step[state.step], (state.step, state.scene)
        if step.kind == "maze" or step.id in state.adventure.cities:
            return _short_cut(state, chance)
        if state.phase != "playing" or not step.endings or now in decided:
            return None
        decided.add(now)
        if step.kind != "battle" and chance.random() < 0.5:
            return None
        ending = step.endings[0] if chance.random() < 0.6 else chance.choice(step.endings)
        return Command("overrule", values=(("ending", ending),))

    return meddle


def play_to(game, adventure, ending, party=None):
    """The turns of the first seeded run that ends at this step, with no battle played out."""
    party = party or sample(game, adventure.level)
    journey = Journey(game, party, adventure, frozenset({ending}))
    for seed in range(MOST_SEEDS):
        turns = list(travel(journey, RandomDice(seed), _fate(Random(seed))))
        if turns[-1].after.over and turns[-1].after.state.step == ending:
            return turns
    raise AssertionError(f"No run of {adventure.id} in {MOST_SEEDS} ended at {ending}.")


def play(game, adventure, seed=0, heroes=4):
    """Every turn and every step of every battle, with no GM."""
    journey = Journey(game, sample(game, adventure.level, heroes), adventure)
    return list(travel(journey, RandomDice(seed)))


def transcript(steps):
    """What players read outside the battles, and then the recap."""
    turns = [each for each in steps if isinstance(each, Turn)]
    lines = [it for turn in turns for it in turn.lines if it.public and it.tone != "quiet"]
    said = (f"\n== {it.text}" if it.tone == "act" else it.text for it in lines)
    return "\n".join((*said, "\nPreviously...\n", turns[-1].after.previously()))


if __name__ == "__main__":
    chosen = systems.game(sys.argv[1])
    print(transcript(play(chosen, adventures(chosen)[sys.argv[2]], *map(int, sys.argv[3:]))))
