"""The table's log, and waking the pages that a change concerns."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Q

from fftable.campaigns.models import Campaign, Entry, Seat
from fftable.live import relay
from rules.shapes.events import Event, for_players, read_events, write_events

PAGE = 40


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """An entry as one reader may see it. `key` comes from that alone, so it betrays no gaps."""

    key: str
    events: tuple[Event, ...]
    speaker: str
    typed: int


def wake(campaign: Campaign, players: Collection[int] | None = None) -> None:
    """Once the write is committed, wake the GM and these users, or everyone."""
    relay.wake(campaign.pk, players)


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
    Entry.objects.create(
        campaign=campaign,
        events=write_events(tuple(events)),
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


@lru_cache(maxsize=2048)
def _line(text: str, speaker: str, typed: int, whole: bool) -> Line:
    events = read_events(text)
    if not whole:
        events = for_players(events)
    return Line(f"{zlib.crc32(ascii((events, speaker)).encode()):x}", events, speaker, typed)
