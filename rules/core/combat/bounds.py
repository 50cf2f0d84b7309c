"""The limits on one command's work and log and on a battle's size, whatever content is in play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules.core.activity import Snapshot
from rules.core.log import LogLine, Rolled
from rules.core.words import clipped

# The attack rolls, triggers and effects on one combatant that one command may set off.
MAX_WORK = 1000
# The lasting effects on one combatant.
MAX_LASTING = 40
# The bytes of a stored state with its blocks. Nobody joins past half, which leaves room to play.
MAX_STATE = 10_000_000
# The bytes of any one of its texts, since a campaign file is read a text at a time.
MAX_TEXT = 4_000_000
TOO_BIG = "The battle is too big to store. It needs fewer combatants, or simpler home-made ones."

MAX_LINES, MAX_LINE = 200, 2000
# The dice and parts that the rolls of one command's lines show between them.
MAX_DETAILS = 4000
_LAST_LINES = 20

T = TypeVar("T")


class Allowance:
    """What is left of one command's work. Once it has run out, play only moves on."""

    def __init__(self) -> None:
        self.spent = 0
        self.cut_short = False

    def allows(self, work: int = 1) -> bool:
        """Takes the work if it does."""
        if self.spent >= MAX_WORK:
            self.cut_short = True
            return False
        self.spent += work
        return True

    def count(self, work: int = 1) -> None:
        """For work that has an end of its own, and that the rules cannot go without."""
        self.spent += work


def newest(lasting: Sequence[T]) -> tuple[T, ...]:
    return tuple(lasting[-MAX_LASTING:])


def fits(snapshot: Snapshot, share: float = 1) -> bool:
    """Whether it takes no more than that share of what a campaign file can bring back."""
    longest = max(len(each.encode()) for each in (snapshot.state, *snapshot.blocks.values()))
    return snapshot.size <= MAX_STATE * share and longest <= MAX_TEXT * share


def abridged(events: Sequence[LogLine]) -> tuple[LogLine, ...]:
    """The first lines and the last, with as many of their rolls as fit.

    What is public and what is secret are counted apart, so that neither tells of the other.
    """
    kept = _first_and_last(events, public=True) | _first_and_last(events, public=False)
    room = {True: MAX_DETAILS, False: MAX_DETAILS}

    def fits(event: LogLine, roll: Rolled) -> bool:
        public = event.public and not roll.secret
        room[public] -= 1 + len(roll.faces) + len(roll.parts)
        return room[public] >= 0

    return tuple(
        replace(
            it,
            text=clipped(it.text, MAX_LINE),
            aside=clipped(it.aside, MAX_LINE),
            rolls=tuple(roll for roll in it.rolls if fits(it, roll)),
        )
        for _, it in sorted(kept.items())
    )


def _first_and_last(events: Sequence[LogLine], *, public: bool) -> dict[int, LogLine]:
    lines = [(at, each) for at, each in enumerate(events) if each.public == public]
    if len(lines) > MAX_LINES:
        middle = slice(MAX_LINES - _LAST_LINES - 1, -_LAST_LINES)
        gap = LogLine(f"{len(lines[middle]):,} more lines are left out.", public, "quiet")
        lines[middle] = [(lines[middle.start][0], gap)]
    return dict(lines)
