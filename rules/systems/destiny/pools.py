"""The core mechanic: pools of d6s, where each 4 or more is a success."""

from collections import Counter
from fractions import Fraction
from math import comb

from rules.core.checks import Check, Contest, Outcome, Result, compared
from rules.core.log import Rolled
from rules.core.stats import Stat
from rules.dice import Dice, Face, Wanted
from rules.dice.notation import MAX_DICE
from rules.errors import Unreadable

ROWS = 4
_MOST_DICE = MAX_DICE // 2
_FACES = {face: Face(6, face, face >= 4) for face in range(1, 7)}


def size(dice: int) -> int:
    """How many are thrown, whatever the bonuses and penalties come to."""
    return min(max(dice, 0), _MOST_DICE)


def count(pool: Stat) -> int:
    return size(pool.value)


def throw(number: int, dice: Dice) -> tuple[Face, ...]:
    """Those that are `kept` are the successes."""
    return tuple(_FACES[dice.roll(6)] for _ in range(number))


def successes(thrown: tuple[Face, ...]) -> int:
    return sum(face.kept for face in thrown)


def shown(pool: Stat, thrown: tuple[Face, ...], *, secret: bool = False) -> Rolled:
    return Rolled(pool.label, successes(thrown), thrown, pool.parts, secret, True)


def rolled(pool: Stat, dice: Dice) -> Rolled:
    return shown(pool, throw(count(pool), dice.named(pool.label)))


def row_chances(ours: int, theirs: int) -> tuple[Fraction, ...]:
    """The chance of a miss, and then of each row of a table.

    Our successes and their failures are all even chances, so the margin is one binomial.
    """
    ways = [0] * (ROWS + 1)
    for lucky in range(ours + theirs + 1):
        ways[min(max(lucky - theirs, 0), ROWS)] += comb(ours + theirs, lucky)
    return tuple(Fraction(each, 2 ** (ours + theirs)) for each in ways)


def _within_limits(ours: int, theirs: int) -> None:
    if min(ours, theirs) < 0 or ours + theirs > MAX_DICE:
        raise Unreadable(f"A pool has 0 dice or more, and both together at most {MAX_DICE:,}.")


def _roll(ours: int, theirs: int, dice: Dice) -> Result:
    _within_limits(ours, theirs)
    first, second = throw(ours, dice), throw(theirs, dice.aside)
    margin = successes(first) - successes(second)
    outcome = Outcome.SUCCESS if margin > 0 else Outcome.FAILURE
    return Result(margin, outcome, first + second, theirs, successes(second))


def _odds(ours: int, theirs: int) -> dict[Outcome, Fraction]:
    _within_limits(ours, theirs)
    miss = row_chances(ours, theirs)[0]
    return {k: it for k, it in ((Outcome.SUCCESS, 1 - miss), (Outcome.FAILURE, miss)) if it}


def _wanted(dice: int) -> tuple[Wanted, ...]:
    return (Wanted("", 6, size(dice)),)


def _reply(ours: int, theirs: int, dice: Dice) -> Result:
    """Against successes that have been rolled already."""
    thrown = throw(size(ours), dice)
    return Result(successes(thrown), compared(successes(thrown), theirs), thrown)


def _reply_odds(ours: int, theirs: int) -> dict[Outcome, Fraction]:
    ours, ways = size(ours), Counter[Outcome]()
    for lucky in range(ours + 1):
        ways[compared(lucky, theirs)] += comb(ours, lucky)
    return {outcome: Fraction(ways[outcome], 2**ours) for outcome in Outcome if ways[outcome]}


_REPLY = Check(
    "reply", _reply, _reply_odds, against="to beat {}", span=(0, 30), pool=True, dice=_wanted
)
OPPOSED = Check(
    "opposed",
    _roll,
    _odds,
    two_sided=True,
    against="against {} dice",
    usual_vs=3,
    span=(0, 30),
    pool=True,
    dice=_wanted,
    contest=Contest(_REPLY, _REPLY, "opposed"),
)
