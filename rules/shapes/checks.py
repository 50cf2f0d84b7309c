"""One roll of a game's core mechanic."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice, Face
from rules.shapes.records import quick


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


@quick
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
    The total of a `pool` is its successes less the other side's. Where both sides roll in turn,
    `opposing` is the kind of check that sets the number to beat, if it is not this one.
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
    opposing: str = ""

    def chance(self, value: int, vs: int) -> Fraction:
        odds = self.odds(value, vs)
        return sum((odds[outcome] for outcome in odds if outcome.succeeded), Fraction())
