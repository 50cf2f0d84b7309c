"""A campaign's clock, and the rests that are taken against it. All times are in minutes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.core.actions import Refusal
from rules.core.words import counted

HOUR = 60
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True)
class Rest:
    """`gap` must pass between the end of one such rest and the start of the next.

    An interruption `restarts` the rest, or else adds its own length to it.
    """

    key: str
    name: str
    minutes: int
    gap: int = 0
    restarts: bool = False


@dataclass(frozen=True, slots=True)
class Clock:
    now: int = 8 * HOUR
    resting: Rest | None = None
    rest_ends: int = 0
    last_ended: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        return time_of(self.now)

    @property
    def rest_left(self) -> int:
        return max(self.rest_ends - self.now, 0) if self.resting else 0

    def why_not(self, rest: Rest) -> str:
        if self.resting:
            return f"The party's {self.resting.name.lower()} is still going on."
        ended = dict(self.last_ended).get(rest.key)
        if rest.gap and ended is not None and self.now < ended + rest.gap:
            return (
                f"The last {rest.name.lower()} ended at {time_of(ended)}. The next can begin "
                f"{length_of(rest.gap)} later, in {length_of(ended + rest.gap - self.now)}."
            )
        return ""

    def begin(self, rest: Rest) -> Clock | Refusal:
        if reason := self.why_not(rest):
            return Refusal(reason)
        return replace(self, resting=rest, rest_ends=self.now + rest.minutes)

    def interrupted(self, minutes: int) -> Clock:
        """Time spent on something strenuous, which is no part of a rest."""
        now = self.now + minutes
        if self.resting and self.resting.restarts:
            return replace(self, now=now, rest_ends=now + self.resting.minutes)
        return replace(self, now=now, rest_ends=self.rest_ends + minutes)

    def after(self, minutes: int) -> tuple[Clock, Rest | None]:
        """The clock after some quiet time, and the rest that this completes, if any."""
        clock = replace(self, now=self.now + minutes)
        if not self.resting or clock.rest_left:
            return clock, None
        ended = dict(self.last_ended) | {self.resting.key: self.rest_ends}
        return replace(clock, resting=None, last_ended=tuple(ended.items())), self.resting


def time_of(minute: int) -> str:
    return f"day {minute // DAY + 1}, {minute % DAY // HOUR:02}:{minute % HOUR:02}"


def length_of(minutes: int) -> str:
    hours, rest = divmod(minutes, HOUR)
    if hours and rest:
        return f"{counted(hours, 'hour')} {counted(rest, 'minute')}"
    return counted(hours, "hour") if hours else counted(rest, "minute")
