"""The core mechanic: an Action Value, plus one d10 and minus another, with 10s rolled again.

A `goal` is the lowest result that succeeds: a task's difficulty, or one more than a defence.
An open-ended roll has none. `harsh` is the house rule that reads a negative total as the dice.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rules.core.checks import Check, Contest, Outcome, Result
from rules.core.house import House
from rules.core.log import Rolled
from rules.core.stats import Stat, signed
from rules.dice import Dice, Face, Wanted, under
from rules.systems.ffviii.switches import is_harsh

TEN = 10
PLUS, MINUS = 1, -1

_PAIR, _AGAIN = ("Plus die", "Minus die"), "Re-rolls of a 10"
_FRESH = ("Fresh plus die, after two 10s", "Fresh minus die, after two 10s")
THROW = (
    *(Wanted(name, TEN) for name in _PAIR),
    Wanted(_AGAIN, TEN, 3, rare=True),
    *(Wanted(name, TEN, rare=True) for name in _FRESH),
)

_TWICE = {
    PLUS: (Outcome.CRITICAL_SUCCESS, "the plus die came up 10 twice"),
    MINUS: (Outcome.CRITICAL_FAILURE, "the minus die came up 10 twice"),
}
_AFTER_TWO_TENS = {
    True: (Outcome.CRITICAL_SUCCESS, "two 10s together, and the fresh roll succeeded"),
    False: (Outcome.CRITICAL_FAILURE, "two 10s together, and the fresh roll failed"),
}


def _face(sign: int, value: int, *, again: bool = False, kept: bool = True) -> Face:
    tone = "plus" if sign == PLUS else "minus"
    if again:
        return Face(TEN, value, kept, f"↻{signed(sign * value)}", f"{tone} again", upfront=True)
    return Face(TEN, value, kept, signed(sign * value), tone, upfront=True)


def _judged(value: int, total: int, goal: int | None, harsh: bool) -> tuple[Outcome, str]:
    """A roll in which no die came up 10 twice."""
    if total <= 0:
        return Outcome.CRITICAL_FAILURE, "the result fell to zero or below"
    if goal is None or total >= goal:
        return Outcome.SUCCESS, ""
    if harsh and total < value:
        return Outcome.CRITICAL_FAILURE, "it failed, and the dice came to less than zero"
    return Outcome.FAILURE, ""


def _settled(sign: int, total: int, goal: int | None) -> bool:
    """Whether a die that has come up 10 twice or more may stop."""
    if sign == MINUS:
        return total <= 0
    return goal is not None and total >= max(goal, 1)


def _rolled_again(sign: int, total: int, goal: int | None, dice: Dice) -> list[int]:
    """The first 10 is always rolled again, and later ones until the roll is settled."""
    faces = [dice.roll(TEN)]
    while faces[-1] == TEN and not _settled(sign, total + sign * sum(faces), goal):
        faces.append(dice.roll(TEN))
    return faces


def _pair(names: tuple[str, str], dice: Dice) -> tuple[int, int]:
    return dice.named(names[0]).roll(TEN), dice.named(names[1]).roll(TEN)


def strike_names(strikes: int) -> list[str]:
    return [f"Attack {at + 1}" for at in range(strikes)] if strikes > 1 else [""]


def strikes_wanted(strikes: int) -> tuple[Wanted, ...]:
    return tuple(each for name in strike_names(strikes) for each in under(name, THROW))


class Throw:
    """Dice thrown, to be read afterwards against one goal or several.

    With no `goal` every face is taken first, and those past the stop are simply not counted.
    `counted` is the most re-rolls that any reading has taken in, once there has been one.
    """

    def __init__(self, value: int, dice: Dice, goal: int | None = None) -> None:
        (plus, minus), self.double_tens = _pair(_PAIR, dice), 0
        while plus == minus == TEN:
            (plus, minus), self.double_tens = _pair(_FRESH, dice), self.double_tens + 1
        self.value, self.plus, self.minus, self.dice = value, plus, minus, dice
        self.sign = PLUS if plus == TEN else MINUS
        self.again: Sequence[int] = ()
        self.counted: int | None = None
        if TEN in (plus, minus):
            self.again = _rolled_again(self.sign, value + plus - minus, goal, dice.named(_AGAIN))

    def against(self, goal: int | None, harsh: bool) -> Result:
        total, sign, counted = self.value + self.plus - self.minus, self.sign, 0
        for each in self.again:
            total, counted = total + sign * each, counted + 1
            if _settled(sign, total, goal):
                break
        if self.counted is None or counted > self.counted:
            self.counted = counted
            self.dice.named(_AGAIN).uncounted(after=counted)
        twice = TEN in self.again
        outcome, reason = _TWICE[sign] if twice else _judged(self.value, total, goal, harsh)
        if self.double_tens:
            outcome, reason = _AFTER_TWO_TENS[outcome.succeeded]
        note = f"{outcome.words.capitalize()}: {reason}." if reason else ""
        return Result(total, outcome, self._faces(counted), note=note)

    def _faces(self, counted: int) -> tuple[Face, ...]:
        return (
            *(_face(sign, TEN, kept=False) for sign in (PLUS, MINUS) * self.double_tens),
            _face(PLUS, self.plus),
            _face(MINUS, self.minus),
            *(_face(self.sign, each, again=True) for each in self.again[:counted]),
        )


def action_roll(value: int, goal: int | None, dice: Dice, harsh: bool = False) -> Result:
    return Throw(value, dice, goal).against(goal, harsh)


# Saves going through every fall of the dice for each target in a menu.
@lru_cache(maxsize=4096)
def odds(value: int, goal: int | None, harsh: bool = False) -> Mapping[Outcome, Fraction]:
    """Exact, since a second 10 fixes the outcome however many follow it.

    Of 1,000 ways for three dice to fall, 10 begin with two 10s. However often that recurs, it ends
    in one of the other 990, so those 10 are shared out as the 990 succeed and fail.
    """
    ways = Counter({Outcome.CRITICAL_SUCCESS: 9, Outcome.CRITICAL_FAILURE: 9})
    for one, other in product(range(1, TEN), repeat=2):
        swing = one - other
        for total, count in (
            (value + swing, 10),
            (value + swing + TEN, 1),
            (value + swing - TEN, 1),
        ):
            ways[_judged(value, total, goal, harsh)[0]] += count
    chances = {outcome: Fraction(ways[outcome], 1000) for outcome in Outcome if ways[outcome]}
    kind = Fraction(ways[Outcome.CRITICAL_SUCCESS] + ways[Outcome.SUCCESS], 990)
    chances[Outcome.CRITICAL_SUCCESS] += kind / 100
    chances[Outcome.CRITICAL_FAILURE] += (1 - kind) / 100
    return chances


def chance(value: int, goal: int) -> Fraction:
    found = odds(value, goal)
    return found[Outcome.CRITICAL_SUCCESS] + found.get(Outcome.SUCCESS, 0)


def shown(stat: Stat, result: Result, label: str = "", *, secret: bool = False) -> Rolled:
    label = label or stat.label
    return Rolled(label, result.total, result.faces, stat.parts, secret, False, result.note)


def _check(kind: str, over: int | None, harsh: bool, against: str) -> Check:
    """The goal is `over` more than the number given."""

    def goal(vs: int) -> int | None:
        return None if over is None else vs + over

    def roll(value: int, vs: int, dice: Dice) -> Result:
        return action_roll(value, goal(vs), dice, harsh)

    return Check(
        kind,
        roll,
        lambda value, vs: odds(value, goal(vs), harsh),
        needs_vs=over is not None,
        against=against,
        dice=lambda value: THROW,
    )


def _reply(task: Check, attack: Check) -> Check:
    """The second roll of a contest, which must beat the first. Meeting it is a tie."""

    def roll(value: int, vs: int, dice: Dice) -> Result:
        result = attack.roll(value, vs, dice)
        twice = sum(face.value == TEN and face.kept for face in result.faces) > 1
        if result.total == vs > 0 and not twice:
            return replace(result, outcome=Outcome.TIE, note="")
        outcome = Outcome.SUCCESS if result.outcome.succeeded else Outcome.FAILURE
        return replace(result, outcome=outcome)

    def chances(value: int, vs: int) -> dict[Outcome, Fraction]:
        beats, meets = attack.chance(value, vs), task.chance(value, vs)
        found = {Outcome.SUCCESS: beats, Outcome.TIE: meets - beats, Outcome.FAILURE: 1 - meets}
        return {outcome: it for outcome, it in found.items() if it}

    return replace(attack, kind="reply", roll=roll, odds=chances)


def checks(house: House) -> tuple[Check, ...]:
    harsh = is_harsh(house)
    task, attack = _check("task", 0, harsh, "needing {}"), _check("attack", 1, harsh, "to beat {}")
    endless = _check("open", None, harsh, "open-ended")
    return replace(task, contest=Contest(endless, _reply(task, attack), "task")), attack, endless
