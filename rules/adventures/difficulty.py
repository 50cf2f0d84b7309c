"""The numbers to beat that the games suggest."""

from collections.abc import Sequence
from fractions import Fraction

from rules.adventures.party import Party
from rules.adventures.schema.parts import Difficulty
from rules.core.attempts import Attempt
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
    return [game.sheet(each).stats[key] for each in party.heroes.values()]


def mean_chance(game: Game, party: Party, skill: str, number: int) -> Fraction:
    check = game.checks(next(iter(party.heroes.values())).house)[0]
    chances = [Attempt(check, it, number).chance for it in stats_for(game, party, skill)]
    return sum(filter(None, chances), Fraction()) / len(chances)


def suggested(game: Game, party: Party, skill: str, difficulty: Difficulty) -> int:
    """The game's fixed number, or else the one at which the party's odds are nearest the mark."""
    fixed = game.adventuring.fixed_number(difficulty, party.level)
    if fixed is not None:
        return fixed
    least, most = game.adventuring.NUMBERS
    return min(
        range(least, most + 1),
        key=lambda number: abs(mean_chance(game, party, skill, number) - CHANCES[difficulty]),
    )
