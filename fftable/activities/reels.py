"""The last few steps as the stage plays them. The GM has one reel, and the players another.

A step adds to a reel only what its readers may see, so no number in it counts a hidden step.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from fftable.activities.models import Activity
from rules.core.combat.blows import Blow
from rules.core.log import LogLine

# Enough for a page that was busy fetching to catch up.
MAX_BEATS = 4


@dataclass(frozen=True, slots=True)
class Beat:
    """One step's blows. A page plays those whose `number` is higher than any it has had."""

    number: int
    blows: tuple[Blow, ...]


_REEL = TypeAdapter(tuple[Beat, ...])


@cached(LRUCache(64), lock=Lock())
def _read(text: str) -> tuple[Beat, ...]:
    return _REEL.validate_json(text or "[]")


def beats(activity: Activity, *, gm: bool) -> tuple[Beat, ...]:
    return _read(activity.reel if gm else activity.public_reel)


def add(activity: Activity, blows: Sequence[Blow], *, gm: bool, keep: int = MAX_BEATS - 1) -> None:
    """The caller saves the activity."""
    if not blows:
        return
    old = beats(activity, gm=gm)
    new = (*old[max(len(old) - keep, 0) :], Beat(old[-1].number + 1 if old else 1, tuple(blows)))
    text = _REEL.dump_json(new, exclude_defaults=True).decode()
    setattr(activity, "reel" if gm else "public_reel", text)


def take_back(activity: Activity, line: LogLine) -> None:
    """What a page has yet to play may be what was undone, so it all goes."""
    for gm in (True, False) if line.public else (True,):
        add(activity, [Blow((line,))], gm=gm, keep=0)
