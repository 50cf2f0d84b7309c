"""The words by which a log entry is found, separated by who may read them."""

from collections.abc import Iterator, Sequence

from rules.core.log import LogLine, Rolled, for_players
from rules.core.searching import folded


def _of_roll(roll: Rolled) -> str:
    return f"{roll.label} {roll.result} {roll.note}"


def _phrases(events: Sequence[LogLine]) -> Iterator[str]:
    for event in events:
        yield from filter(None, (event.text, event.aside, *map(_of_roll, event.rolls)))


def parted(events: tuple[LogLine, ...], names: str) -> tuple[str, str]:
    """What every reader of the entry sees, and what only those who read all of it do."""
    known = list(_phrases(for_players(events)))
    secret = (each for each in _phrases(events) if each not in known)
    return folded("\n".join((names, *known))), folded("\n".join(secret))
