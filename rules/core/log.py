"""What happened, in words for the log."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pydantic import ConfigDict, TypeAdapter

from rules.core.stats import Part
from rules.dice import Face


@dataclass(frozen=True, slots=True)
class Rolled:
    """A roll with everything that went into it. Players never see a `secret` one.

    The total of a `pool` counts its successes, and its parts are where its dice came from.
    `note` gives the reason for an unusual result.
    """

    label: str
    total: int
    faces: tuple[Face, ...] = ()
    parts: tuple[Part, ...] = ()
    secret: bool = False
    pool: bool = False
    note: str = ""

    @property
    def result(self) -> str:
        if not self.pool:
            return str(self.total).replace("-", "−")
        return f"{self.total} {'success' if self.total == 1 else 'successes'}"

    @property
    def words(self) -> str:
        return f"{self.label} {'for ' if self.pool else ''}{self.result}"


@dataclass(frozen=True, slots=True)
class LogLine:
    """GM-only unless `public`. An `aside` is for the GM even then."""

    text: str
    public: bool = False
    tone: str = ""
    rolls: tuple[Rolled, ...] = ()
    aside: str = ""

    def for_players(self) -> LogLine:
        return replace(self, aside="", rolls=tuple(r for r in self.rolls if not r.secret))


_LINES = TypeAdapter(tuple[LogLine, ...], config=ConfigDict(defer_build=True))


def write_lines(lines: tuple[LogLine, ...]) -> str:
    return _LINES.dump_json(lines, exclude_defaults=True).decode()


def read_lines(text: str) -> tuple[LogLine, ...]:
    return _LINES.validate_json(text)


def for_players(lines: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    return tuple(each.for_players() for each in lines if each.public)
