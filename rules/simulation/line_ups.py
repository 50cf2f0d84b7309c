"""Looks for a line-up of a chosen difficulty for one party, by playing likely ones."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import TypeAlias

from rules.core.actions import Refusal
from rules.core.combat.battle import MAX_COMBATANTS, Foes
from rules.core.combat.tension import BANDS, Difficulty
from rules.dice import RandomDice
from rules.simulation.runs import Match, Tally, simulate

# A line-up is played so many times at a go, until it is plainly wrong or has been played enough.
BATCH, ENOUGH = 12, 120
MOST_CASTS, MOST_PER_HERO = 40, 3
# A new cast is drawn from so many monsters, those nearest to the level that is being tried.
_POOL = 8

LineUp: TypeAlias = tuple[Foes, ...]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """It `fits` if its figures lie in the difficulty's band."""

    foes: LineUp
    runs: int
    won: float
    falls: float
    fits: bool


class _Trial:
    def __init__(self, match: Match, difficulty: Difficulty, seed: str) -> None:
        self.foes, self.band = match.foes, BANDS[difficulty]
        self.playable = not isinstance(match.start(RandomDice(0)), Refusal)
        self._battles, self.tally = simulate(match, ENOUGH, seed), Tally()
        if self.playable:
            self.play()

    def play(self) -> None:
        *_, self.tally = islice(self._battles, BATCH)

    @property
    def excess(self) -> float:
        """How much harder it is than the middle of the band. One that cannot start is far too."""
        return self.band.excess(self.tally.win_rate, self.tally.fall_rate) if self.playable else 9

    @property
    def fits(self) -> bool:
        return self.playable and self.band.holds(self.tally.win_rate, self.tally.fall_rate)

    @property
    def is_promising(self) -> bool:
        """A near miss may be bad luck, while the battles are few."""
        return self.fits or abs(self.excess) < 0.7 / max(self.tally.runs, 1) ** 0.5

    @property
    def suggestion(self) -> Suggestion:
        tally = self.tally
        return Suggestion(self.foes, tally.runs, tally.win_rate, tally.fall_rate, self.fits)


def party_level(match: Match) -> int:
    return round(sum(each.level for each in match.party.values()) / len(match.party))


def new_cast(match: Match, level: int, chance: Random) -> LineUp:
    """Two or three kinds of monster, with at most one boss."""
    monsters, rating = match.game.adventuring.monsters, match.game.adventuring.rating
    nearest = sorted(monsters, key=lambda it: (abs(rating(it).level - level), chance.random()))
    drawn = chance.sample(nearest[:_POOL], chance.choice((2, 3)))
    bosses = [each for each in drawn if rating(each).boss]
    return tuple(Foes(each) for each in drawn if each not in bosses[1:])


def _ladder(match: Match, cast: Sequence[Foes], chance: Random) -> list[LineUp]:
    """Each line-up has one monster more than the last. The mightiest come first, a boss once."""
    adventuring, heroes = match.game.adventuring, len(match.party)
    places = sorted(range(len(cast)), key=lambda at: -adventuring.threat(cast[at].monster))
    common = [at for at in places if not adventuring.rating(cast[at].monster).boss]
    mix = [*common, *chance.choices(common, k=len(common))]
    most = min(MOST_PER_HERO * heroes + 2, MAX_COMBATANTS - heroes)
    arrivals = [*places, *islice(cycle(mix), most)][:most]
    rungs = (Counter(arrivals[:size]) for size in range(1, len(arrivals) + 1))
    return [
        tuple(replace(cast[at], count=n, at=cast[at].at[:n]) for at, n in sorted(rung.items()))
        for rung in rungs
    ]


def _likeliest(ladder: Sequence[LineUp], trial_of: Callable[[LineUp], _Trial]) -> list[_Trial]:
    """The last rung that is too easy and the first that is too hard, the nearer first."""
    above = bisect_left(ladder, 0.0, key=lambda foes: trial_of(foes).excess)
    around = map(trial_of, ladder[max(above - 1, 0) : above + 1])
    return sorted((each for each in around if each.playable), key=lambda it: abs(it.excess))


def search(match: Match, difficulty: Difficulty, seed: str, *, keep: bool) -> Iterator[Suggestion]:
    """Yields the best so far, and ends once one is sure.

    It begins with the kinds of monster in the match, and goes on to others unless it is to `keep`
    to them. Those are of a higher level after a cast that was too weak, and likewise a lower.
    """
    chance, level, cast = Random(seed), party_level(match), match.foes
    tried: list[_Trial] = []

    @cache
    def trial_of(foes: LineUp) -> _Trial:
        return _Trial(replace(match, foes=foes), difficulty, seed)

    for _ in range(MOST_CASTS):
        likely = _likeliest(_ladder(match, cast, chance), trial_of)
        for trial in (each for each in likely if each not in tried):
            tried.append(trial)
            yield _best(tried)
            while trial.is_promising and trial.tally.runs < ENOUGH:
                trial.play()
                yield _best(tried)
            if trial.fits:
                return
        if len(likely) == 1:
            level += 1 if likely[0].excess < 0 else -1
        if not keep:
            cast = new_cast(match, level, chance)


def _best(tried: Sequence[_Trial]) -> Suggestion:
    return min(tried, key=lambda it: (not it.fits, abs(it.excess))).suggestion
