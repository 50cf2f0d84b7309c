"""Plays whole battles by each game's policy, through the same `apply` as the live table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle, Foes, Progress
from rules.core.combat.bounds import MAX_WORK
from rules.core.combat.deployment import Deployment
from rules.core.combat.events import Attacked, Damaged, Event, Fell, Moved, RoundBegan
from rules.core.combat.tactics import Report
from rules.core.content.entries import Encounter
from rules.core.game import Game, open_battle
from rules.dice import Dice, RandomDice

# A battle that is still going after this many actions, or this much work, counts as unfinished.
MAX_ACTIONS, MAX_BATTLE_WORK = 2000, 30 * MAX_WORK
MAX_TURN_ACTIONS = 20
# On a map, so many whole rounds with no move, attack or damage mean that the sides cannot meet.
IDLE_ROUNDS = 2
_Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Match:
    """A party against a line-up. `ready` is the encounter that the foes came from, if any."""

    game: Game
    party: Mapping[str, Character]
    foes: tuple[Foes, ...]
    ready: Encounter | None = None
    setup: str = ""
    deployment: Deployment | None = None

    def start(self, dice: Dice) -> Progress | Refusal:
        """Nobody is hidden, since when to spring an ambush is the GM's art."""
        foes = [replace(each, hidden=False) if each.hidden else each for each in self.foes]
        return open_battle(
            self.game, self.party, foes, dice, self.ready, self.setup, self.deployment
        )


def played(battle: Battle, dice: Dice, who: str = "") -> Iterator[Progress]:
    """Each step that the policy takes: to the end of the battle, or of the turn of `who`."""
    actions, work = (MAX_TURN_ACTIONS, MAX_WORK) if who else (MAX_ACTIONS, MAX_BATTLE_WORK)
    for _ in range(actions):
        command = None if battle.over or work <= 0 else battle.suggest(who)
        if command is None:
            return
        progress = battle.apply(command, dice)
        if isinstance(progress, Refusal):
            raise RuntimeError(f"The policy chose {command}, and was told: {progress.reason}")
        yield progress
        battle, work = progress.battle, work - progress.work


def run(match: Match, seed: str, number: int) -> Iterator[Progress]:
    """One battle from its start. Each has dice of its own, so any can be played again alone."""
    dice = RandomDice(f"{seed}/{number}")
    opening = match.start(dice)
    if isinstance(opening, Refusal):
        raise ValueError(opening.reason)
    yield from played_out(opening, dice, mapped=bool(match.deployment))


def played_out(opening: Progress, dice: Dice, *, mapped: bool) -> Iterator[Progress]:
    yield opening
    steps = played(opening.battle, dice)
    yield from _until_idle(steps) if mapped else steps


def _until_idle(steps: Iterator[Progress]) -> Iterator[Progress]:
    rounds = 0
    for progress in steps:
        yield progress
        for event in progress.events:
            busy = isinstance(event, (Moved, Attacked, Damaged))
            rounds = 0 if busy else rounds + isinstance(event, RoundBegan)
        if rounds > IDLE_ROUNDS:
            return


@dataclass(slots=True)
class Sums:
    """Over the runs so far, so that more runs take no more memory.

    `falls` counts those in which any hero was ever down, and `damage` sums the share of its hit
    points that the party lost.
    """

    runs: int = 0
    won: int = 0
    actions: int = 0
    falls: int = 0
    damage: float = 0.0

    @property
    def win_rate(self) -> float:
        return self.won / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.won, self.runs)

    @property
    def fall_rate(self) -> float:
        return self.falls / self.runs

    @property
    def damage_share(self) -> float:
        return self.damage / self.runs


@dataclass(slots=True)
class Tally(Sums):
    """`wins` and `losses` count finished battles by their length.

    `down` counts the battles at whose end each hero was down, and `spent` sums what each had less
    of by then.
    """

    wins: dict[int, int] = field(default_factory=dict)
    losses: dict[int, int] = field(default_factory=dict)
    down: dict[str, int] = field(default_factory=dict)
    spent: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def lengths(self) -> Counter[int]:
        return Counter(self.wins) + Counter(self.losses)

    @property
    def unfinished(self) -> int:
        return self.runs - self.lengths.total()

    def add(self, before: Report, after: Report, actions: int, *, finished: bool) -> None:
        self.runs += 1
        self.actions += actions
        if finished:
            self.won += after.won
            counts = self.wins if after.won else self.losses
            counts[after.length] = counts.get(after.length, 0) + 1
        for who, standing in after.heroes.items():
            self.down[who] = self.down.get(who, 0) + standing.down
            spent, left = self.spent.setdefault(who, {}), standing.reserves
            for name, had in before.heroes[who].reserves.items():
                spent[name] = spent.get(name, 0) + max(had - left.get(name, 0), 0)

    def add_harm(self, before: Report, events: Sequence[Event]) -> None:
        heroes = before.heroes
        fell = any(isinstance(it, Fell) and it.who.id in heroes for it in events)
        self.falls += fell or any(each.down for each in heroes.values())
        lost = sum(
            it.amount or 0 for it in events if isinstance(it, Damaged) and it.who.id in heroes
        )
        self.damage += lost / max(sum(each.most_hp for each in heroes.values()), 1)


def simulate(match: Match, runs: int, seed: str) -> Iterator[Tally]:
    """Yields the one tally after each run, so that the caller can show progress or stop."""
    tally = Tally()
    for number in range(runs):
        steps = run(match, seed, number)
        opening = next(steps)
        last, actions, events = opening.battle, 0, list(opening.events)
        for progress in steps:
            last, actions = progress.battle, actions + 1
            events += progress.events
        before = opening.battle.report()
        tally.add(before, last.report(), actions, finished=last.over)
        tally.add_harm(before, events)
        yield tally


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval, which unlike the usual one stays honest near 0 and 1."""
    rate, pull = successes / trials, _Z95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0)
