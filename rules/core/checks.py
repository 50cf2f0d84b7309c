"""One roll of a game's core mechanic."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice, Face, Wanted


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "critical-success"
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical-failure"

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS)

    @property
    def words(self) -> str:
        return self.replace("-", " ")


def compared(ours: int, theirs: int) -> Outcome:
    if ours == theirs:
        return Outcome.TIE
    return Outcome.SUCCESS if ours > theirs else Outcome.FAILURE


def one_d20(value: int) -> tuple[Wanted, ...]:
    return (Wanted("", 20),)


@dataclass(frozen=True, slots=True)
class Result:
    """The last `theirs` of the faces were rolled for the other side, and made `their_total`.

    `note` gives the reason for a critical or automatic outcome.
    """

    total: int
    outcome: Outcome
    faces: tuple[Face, ...]
    theirs: int = 0
    their_total: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class Check:
    """Both functions take our value and then the number to beat, which is 0 unless `needs_vs`.

    A `two_sided` check rolls for the opposition too, so its number is their value and not their
    total. `against` words that number, and `span` is the values that it may have at a table.
    The total of a `pool` is its successes less the other side's. `dice` gives our own rolls for a
    value; one with no name takes that of the stat. A game's usual check has its `contest`.
    """

    kind: str
    roll: Callable[[int, int, Dice], Result]
    odds: Callable[[int, int], Mapping[Outcome, Fraction]]
    needs_vs: bool = True
    two_sided: bool = False
    against: str = "needing {}"
    usual_vs: int = 15
    span: tuple[int, int] = (-99, 999)
    pool: bool = False
    dice: Callable[[int], tuple[Wanted, ...]] = one_d20
    contest: Contest | None = None

    def chance(self, value: int, vs: int) -> Fraction:
        odds = self.odds(value, vs)
        return sum((odds[outcome] for outcome in odds if outcome.succeeded), Fraction())


@dataclass(frozen=True, slots=True)
class Contest:
    """Two sides roll in turn, each its own dice: the first an `opening`, the second a `reply`.

    The opening's total is the reply's number to beat. Both roll the stats of the kind `stats`.
    """

    opening: Check
    reply: Check
    stats: str
