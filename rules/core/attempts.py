"""One hero's roll against the GM's number, in words that keep the GM's secrets."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.checks import Check, Outcome, Result
from rules.core.log import LogLine, Rolled
from rules.core.stats import Stat, signed
from rules.dice import Dice, Wanted, under
from rules.errors import Unreadable

# What players are told: the number and their odds, whether they succeed, or only their own roll.
ALL, OUTCOME, NOTHING = "all", "outcome", "nothing"


def terms(check: Check, number: int) -> str:
    if check.needs_vs:
        words = check.against.format(number)
        return words.replace("dice", "die") if number == 1 else words
    return f"at {signed(number)}" if number else "unmodified"


@dataclass(frozen=True, slots=True)
class Attempt:
    """Where there is no number to beat, as in a roll-under, the GM's is a bonus or penalty."""

    check: Check
    stat: Stat
    number: int

    @property
    def _numbers(self) -> tuple[int, int]:
        value = self.stat.value
        return (value, self.number) if self.check.needs_vs else (value + self.number, 0)

    @property
    def chance(self) -> Fraction | None:
        """An adjustment can leave a stat that cannot be rolled. The roll itself then says why."""
        try:
            return self.check.chance(*self._numbers)
        except Unreadable:
            return None

    @property
    def dice(self) -> tuple[Wanted, ...]:
        return under(self.stat.label, self.check.dice(self.stat.value))

    def roll(self, name: str, shown: str, dice: Dice) -> tuple[Outcome, LogLine]:
        check, (value, vs) = self.check, self._numbers
        result = check.roll(value, vs, dice.named(self.stat.label))
        outcome, rolls = result.outcome, self._sides(result, secret=shown != ALL)
        text = f"{name} rolls {rolls[0].words}"
        needed = terms(check, self.number) if check.needs_vs else f"needing {value} or less"
        reason = result.note.removeprefix(f"{outcome.words.capitalize()}: ")
        said = f"{outcome.words}. {reason[:1].upper()}{reason[1:]}".strip()
        if shown == NOTHING:
            return outcome, LogLine(f"{text}.", True, "roll", rolls, f"{outcome.words}, {needed}")
        tone = "good" if outcome.succeeded else "roll" if outcome == Outcome.TIE else "miss"
        if shown == ALL:
            return outcome, LogLine(f"{text}, {needed}: {said}", True, tone, rolls)
        return outcome, LogLine(f"{text}: {said}", True, tone, rolls, needed)

    def _sides(self, result: Result, *, secret: bool) -> tuple[Rolled, ...]:
        """The opposition's dice would tell the number to beat, so they are a roll of their own."""
        check, stat = self.check, self.stat
        if not check.two_sided:
            parts = stat.parts if check.needs_vs else ()
            return (Rolled(stat.label, result.total, result.faces, parts, pool=check.pool),)
        at, theirs = len(result.faces) - result.theirs, result.their_total
        ours = Rolled(stat.label, result.total, result.faces[:at], stat.parts)
        if check.pool:
            ours = Rolled(stat.label, result.total + theirs, result.faces[:at], pool=True)
        return ours, Rolled("The opposition", theirs, result.faces[at:], (), secret, check.pool)
