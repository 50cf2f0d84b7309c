"""The table's log, and waking the pages that a change concerns."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Q, QuerySet

from fftable.campaigns import faces
from fftable.campaigns.lines import Line, events_of, line, whisper
from fftable.campaigns.models import MAX_NAME, Campaign, Entry, Membership
from fftable.live import relay
from rules.art import Figure
from rules.core.log import LogLine

PAGE = 40
MOST_ROLLS, MOST_CHARACTERS = 120, 60_000

_Row = tuple[int, str, str, str, int, bool, str, int | None]


def wake(campaign: Campaign, players: Collection[int] | None = None) -> None:
    """Once the write is committed, wake the GM and these users, or everyone."""
    relay.wake(campaign.pk, players)


def write(
    campaign: Campaign,
    events: Sequence[LogLine],
    *,
    speaker: str = "",
    figure: Figure | None = None,
    confidant: Membership | None = None,
    typed: int = 0,
    noticing: Collection[int] = (),
) -> None:
    """`noticing` are users whose page changes even if no event is theirs to read."""
    if not events:
        return
    entry = Entry(
        campaign=campaign,
        session=campaign.session,
        speaker=speaker[:MAX_NAME],
        face=faces.written(figure) if figure else "",
        confidant=confidant,
        typed=typed,
    )
    entry.holding(tuple(events)).save()
    wake(campaign, None if entry.public else [confidant.user_id] if confidant else noticing)


def announce(campaign: Campaign, text: str, tone: str = "") -> None:
    write(campaign, [LogLine(text, public=True, tone=tone)])


def _party_to(member: Membership) -> Q:
    return Q(confidant=member.pk) | Q(hearer=member.pk)


def readable(member: Membership) -> QuerySet[Entry]:
    """Newest first. A member that is not stored stands for a spectator."""
    allowed = Q(whispered_to="") if member.is_gm else Q(public=True)
    if member.pk:
        allowed |= _party_to(member)
    return Entry.objects.filter(allowed, campaign=member.campaign_id).order_by("-pk")


def read(member: Membership, *, onlooker: Membership | None = None) -> list[Line]:
    """An `onlooker`, a GM who views the page as a player, gets no whisper that is not theirs."""
    entries = readable(member)
    if onlooker:
        entries = entries.filter(Q(whispered_to="") | _party_to(onlooker))
    return [each for _, each in filed(entries[:PAGE], member)]


def newest(member: Membership) -> tuple[LogLine, ...]:
    """What the member may know of the latest entry that it may read."""
    entry = readable(member)[0]
    return events_of(entry.events, member.is_gm or not entry.public)


def _rows(entries: QuerySet[Entry]) -> "QuerySet[Entry, _Row]":
    return entries.values_list(
        "session", "events", "speaker", "face", "typed", "public", "whispered_to", "hearer"
    )


def filed(entries: QuerySet[Entry], member: Membership) -> list[tuple[int, Line]]:
    """Entries that are `readable`, as the member sees them, each with the number of its session."""
    return _filed(_rows(entries), member)


def _filed(rows: Iterable[_Row], member: Membership) -> list[tuple[int, Line]]:
    return [
        (session, whisper(text, f"{speaker} whispers to {to}", hearer == member.pk))
        if to
        else (session, line(text, speaker, typed, member.is_gm or not public, face))
        for session, text, speaker, face, typed, public, to, hearer in rows
    ]


def recent(member: Membership, onlooker: Membership | None = None) -> list[Line]:
    return _light(read(member, onlooker=onlooker))


def common(spectator: Membership) -> list[Line] | None:
    """What is `recent` to every player alike. None while one may have a line of their own in it."""
    personal = Q(confidant__isnull=False) | Q(hearer__isnull=False)
    entries = spectator.campaign.entries.filter(Q(public=True) | personal).order_by("-pk")
    rows = list(_rows(entries[:PAGE]))
    if all(public for _, _, _, _, _, public, _, _ in rows):
        return _light([each for _, each in _filed(rows, spectator)])
    return None


def _light(lines: list[Line]) -> list[Line]:
    """For the live page, which must stay light. One entry may be a whole round."""
    rolls, characters = 0, 0
    for at, each in enumerate(lines):
        rolls, characters = rolls + each.rolls, characters + each.size
        if at and (rolls > MOST_ROLLS or characters > MOST_CHARACTERS):
            return lines[:at]
    return lines
