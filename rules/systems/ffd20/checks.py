"""The core mechanic: a d20 and a modifier against a number."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from rules.core.checks import Check, Contest, Outcome, Result
from rules.dice import Dice, Face


def judge_check(face: int, total: int, vs: int) -> Outcome:
    """Meeting the number succeeds, and no face is automatic."""
    return Outcome.SUCCESS if total >= vs else Outcome.FAILURE


def judge_attack(face: int, total: int, vs: int) -> Outcome:
    if face == 20:
        return Outcome.CRITICAL_SUCCESS if total >= vs else Outcome.SUCCESS
    return Outcome.SUCCESS if face != 1 and total >= vs else Outcome.FAILURE


def _d20(kind: str, judge: Callable[[int, int, int], Outcome]) -> Check:
    def roll(bonus: int, vs: int, dice: Dice) -> Result:
        face = dice.roll(20)
        return Result(face + bonus, judge(face, face + bonus, vs), (Face(20, face),))

    def odds(bonus: int, vs: int) -> dict[Outcome, Fraction]:
        ways = Counter(judge(face, face + bonus, vs) for face in range(1, 21))
        return {outcome: Fraction(ways[outcome], 20) for outcome in Outcome if ways[outcome]}

    return Check(kind, roll, odds)


_PLAIN = _d20("check", judge_check)
# In the source, the first result of an opposed check is the DC, so meeting it succeeds.
CHECK = replace(_PLAIN, contest=Contest(_PLAIN, _PLAIN, "check"))
ATTACK = _d20("attack", judge_attack)
