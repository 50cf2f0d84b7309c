"""The table's log, and waking the pages that a change concerns."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from django.db import transaction
from django.db.models import Q
from pydantic import TypeAdapter

from fftable.campaigns.models import Campaign, Entry, Seat
from fftable.live.hub import hub
from rules.shapes.events import Event, for_players

PAGE = 40
MOST_ROLLS = 120


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """An entry as one reader may see it. `key` comes from that alone, so it betrays no gaps."""

    key: str
    events: tuple[Event, ...]
    speaker: str
    typed: int


@cache
def _events() -> TypeAdapter[tuple[Event, ...]]:
    return TypeAdapter(tuple[Event, ...])


def wake(campaign: Campaign, players: Collection[int] | None = None) -> None:
    """Once the write is committed, wake the GM and these users, or everyone."""
    transaction.on_commit(partial(hub.wake, campaign.pk, players))


def write(
    campaign: Campaign,
    events: Sequence[Event],
    *,
    speaker: str = "",
    confidant: Seat | None = None,
    typed: int = 0,
    noticing: Collection[int] = (),
) -> None:
    """`noticing` are users whose page changes even if no event is theirs to read."""
    if not events:
        return
    public = any(each.public for each in events)
    text = _events().dump_json(tuple(events), exclude_defaults=True).decode()
    Entry.objects.create(
        campaign=campaign,
        events=text,
        public=public,
        speaker=speaker,
        confidant=confidant,
        typed=typed,
    )
    wake(campaign, None if public else [confidant.user_id] if confidant else noticing)


def announce(campaign: Campaign, text: str, tone: str = "") -> None:
    write(campaign, [Event(text, public=True, tone=tone)])


def read(seat: Seat, page: int = 1) -> list[Line]:
    """Newest first."""
    entries = Entry.objects.filter(campaign=seat.campaign_id).order_by("-pk")
    if not seat.is_gm:
        entries = entries.filter(Q(public=True) | Q(confidant=seat.pk or 0))
    rows = entries.values_list("events", "speaker", "typed", "public")[
        (page - 1) * PAGE : page * PAGE
    ]
    return [
        _line(text, speaker, typed, seat.is_gm or not public)
        for text, speaker, typed, public in rows
    ]


def recent(seat: Seat) -> list[Line]:
    """For the live page, which is sent again at every change. One entry may be a whole round."""
    lines, rolls = read(seat), 0
    for at, line in enumerate(lines):
        rolls += sum(len(each.rolls) for each in line.events)
        if at and rolls > MOST_ROLLS:
            return lines[:at]
    return lines


@lru_cache(maxsize=2048)
def _line(text: str, speaker: str, typed: int, whole: bool) -> Line:
    events = _events().validate_json(text)
    if not whole:
        events = for_players(events)
    return Line(f"{zlib.crc32(ascii((events, speaker)).encode()):x}", events, speaker, typed)
