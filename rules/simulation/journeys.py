"""Plays whole adventures, through the same run and the same battles as the live table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rules.adventures import changes, events, goods
from rules.adventures.drops import dropped
from rules.adventures.fights import Fight
from rules.adventures.moment import Play
from rules.adventures.party import Party
from rules.adventures.run import Run, Turn, begin, ending_of
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Way
from rules.core import levels
from rules.core.actions import Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle, Progress
from rules.core.game import Game
from rules.dice import Dice
from rules.dice.sources import draw
from rules.simulation.runs import played_out

# A run that is still going after this many commands, besides its battles', counts as unfinished.
MAX_COMMANDS = 20_000
# So does one that comes to the same step this often, with nothing new in between.
MAX_VISITS = 12

# A command to send in the place of the policy's, if any.
Meddler: TypeAlias = Callable[[Run], Command | None]


@dataclass(frozen=True, slots=True)
class Journey:
    """A party in an adventure. It votes for ways that can lead to `goals`, or to a good end."""

    game: Game
    party: Mapping[str, Character]
    adventure: Adventure
    goals: frozenset[str] = frozenset()

    def start(self, dice: Dice) -> Turn | Refusal:
        """A draft counts as finished, or gaining a level would fill its purse."""
        heroes = {k: replace(it, began_at=it.began_at or it.level) for k, it in self.party.items()}
        return begin(self.game, self.adventure, Party(heroes), dice, hosted=True)


def _chooser(run: Run, hopeful: set[str], dice: Dice) -> Callable[[Sequence[Way]], Way]:
    """At random, among the hopeful ways that lead where the party has been least."""

    def choose(ways: Sequence[Way]) -> Way:
        ranks = [(it.to not in hopeful, run.state.visits.get(it.to, 0)) for it in ways]
        return draw(
            dice, [way for way, rank in zip(ways, ranks, strict=True) if rank == min(ranks)]
        )

    return choose


def travel(
    journey: Journey, dice: Dice, meddle: Meddler = lambda _: None
) -> Iterator[Turn | Progress]:
    """Each turn of the run, and in between each step of its battles."""
    good = {each.id for each in journey.adventure.steps if each.ending == "good"}
    hopeful = journey.adventure.leading_to(set(journey.goals) or good)
    turn, progress, since = journey.start(dice), 0, dict[str, int]()
    for _ in range(MAX_COMMANDS):
        if isinstance(turn, Refusal):
            raise RuntimeError(f"The policy was told: {turn.reason}")
        yield (turn := _with_levels_taken(turn, dice))
        run, visits = turn.after, turn.after.state.visits
        if (further := _progress(run)) != progress:
            progress, since = further, visits
        if visits[run.state.step] - since.get(run.state.step, 0) > MAX_VISITS + len(visits):
            return
        if fight := run.fight:
            steps = list(_fought(run, fight, dice))
            yield from steps
            turn = _after(run, steps[-1].battle, dice)
        elif command := meddle(run) or run.suggest(_chooser(run, hopeful, dice)):
            turn = run.apply(command, dice)
        else:
            return


def _progress(run: Run) -> int:
    """A party may go in and out of a maze for as long as its charts grow."""
    surveys = run.state.delve.surveys.values() if run.state.delve else ()
    return sum(int(part or "0", 16) for it in surveys for part in (it.walked, it.searched))


def _fought(run: Run, fight: Fight, dice: Dice) -> Iterator[Progress]:
    opening = fight.start(run.game, run.party.heroes, dice)
    if isinstance(opening, Refusal):
        raise RuntimeError(f"The battle of step {run.state.step} cannot start: {opening.reason}")
    yield from played_out(opening, dice, mapped=bool(fight.deployment))


def _after(run: Run, battle: Battle, dice: Dice) -> Turn | Refusal:
    """With the spoils handed out as the GM's form suggests them."""
    heroes = {key: battle.settle(key, each) for key, each in run.party.heroes.items()}
    party = replace(run.party, heroes=heroes, clock=run.party.clock.interrupted(battle.minutes))
    play, report = Play(run.game, run.state, party, dice), battle.report()
    changes.award(play, battle.xp // len(heroes))
    goods.share(play, run.game.combat.bounty(battle) if report.won else 0)
    goods.deal(play, dropped(run.game, battle, dice))
    turn = Run(run.game, play.state, play.party).after_battle(ending_of(report), dice)
    return turn if isinstance(turn, Refusal) else replace(turn, events=(*play.events, *turn.events))


def _with_levels_taken(turn: Turn, dice: Dice) -> Turn:
    """Each with the choices that “Choose the rest for me” makes."""
    run, heroes = turn.after, dict(turn.after.party.heroes)
    for each in turn.events:
        if isinstance(each, events.LevelReached):
            risen = levels.moved(run.game, heroes[each.who], each.level)
            heroes[each.who] = run.game.builder.recommend(risen, dice)
    return replace(turn, after=run.among(replace(run.party, heroes=heroes)))
