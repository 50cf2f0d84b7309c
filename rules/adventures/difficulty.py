"""The numbers to beat that the games suggest."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from rules.adventures.moment import sheet_of
from rules.adventures.party import Party
from rules.adventures.schema.parts import Difficulty
from rules.core.attempts import Attempt
from rules.core.checks import Check
from rules.core.game import Game
from rules.core.stats import Stat

# The chance that a hero of the party has, on average.
CHANCES: dict[Difficulty, Fraction] = {
    "easy": Fraction(80, 100),
    "moderate": Fraction(60, 100),
    "hard": Fraction(35, 100),
}


def stats_for(game: Game, party: Party, skill: str) -> Sequence[Stat]:
    key = game.adventuring.skills[skill].stat
    return [sheet_of(game, each).stats[key] for each in party.heroes.values()]


def _check(game: Game, party: Party) -> Check:
    return game.checks(next(iter(party.heroes.values())).house)[0]


def mean_chance(game: Game, party: Party, skill: str, number: int) -> Fraction:
    check = _check(game, party)
    chances = [Attempt(check, it, number).chance for it in stats_for(game, party, skill)]
    return sum(filter(None, chances), Fraction()) / len(chances)


def suggested(game: Game, party: Party, skill: str, difficulty: Difficulty) -> int:
    """The game's fixed number, or else the one at which the party's odds are nearest the mark."""
    fixed = game.adventuring.fixed_number(difficulty, party.level)
    if fixed is not None:
        return fixed
    least, most = game.adventuring.NUMBERS
    numbers = range(least, most + 1)

    def lead(number: int) -> Fraction:
        return mean_chance(game, party, skill, number) - CHANCES[difficulty]

    # The odds fall as a number to beat rises, and rise with a bonus.
    sign = -1 if _check(game, party).needs_vs else 1
    past = bisect_left(numbers, True, key=lambda it: sign * lead(it) >= 0)
    return min(numbers[max(past - 1, 0) : past + 1], key=lambda it: abs(lead(it)))
