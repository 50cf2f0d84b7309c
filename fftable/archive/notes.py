"""Journal entries in the bin, and their earlier versions in a campaign file."""

from collections import Counter

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from fftable.accounts.models import User
from fftable.archive import bin, scrap
from fftable.archive.models import BinnedNote
from fftable.campaigns import log
from fftable.campaigns.models import MAX_NAME, Campaign, Membership
from fftable.journal import revisions, writing
from fftable.journal.models import Note, Revision
from fftable.web.writes import Notice, Refused

# Characters of earlier versions in a file, in one entry of it, and in each besides its text.
FILE_ROOM, ENTRY_ROOM, _OVERHEAD = 10_000_000, 5_000_000, 500


def of(user: User) -> QuerySet[BinnedNote]:
    """A GM may bring back any. A player may bring back their own, unless a GM deleted it."""
    run = Q(campaign__in=user.memberships.filter(is_gm=True).values("campaign"))
    own = Q(by_author=True, note__shared=True, note__author__in=user.memberships.all())
    return BinnedNote.objects.filter(run | own, deleted__gt=bin.oldest())


def delete(member: Membership, note: Note, seen: str) -> Notice:
    if not writing.may_delete(member, note):
        raise Refused("Only the GM, or whoever began an entry, can delete it.")
    writing.require_unchanged(note, seen)
    name, by_author = note.title[:MAX_NAME], note.author_id == member.pk
    BinnedNote.objects.create(campaign=member.campaign, note=note, name=name, by_author=by_author)
    _mark(note, binned=True)
    return bin.farewell(f"“{note}”")


def restore(binned: BinnedNote) -> Notice:
    """Call this with its campaign locked."""
    writing.require_room(binned.note)
    _mark(binned.note, binned=False)
    binned.delete()
    return Notice(f"“{binned.note}” is back in the journal of {binned.campaign}.")


def _mark(note: Note, *, binned: bool) -> None:
    note.binned = binned
    note.save(update_fields=["binned"])
    log.wake(note.campaign, None if note.shared else [])


def clear_abandoned() -> None:
    """Destroy the entries that the bin has let go of."""
    scrap.clear(Note.objects.filter(binned=True).exclude(pk__in=BinnedNote.objects.values("note")))


def revisions_left_out(campaign: Campaign) -> set[int]:
    """Those that a file has no room for: the ones that stood for the shortest time."""
    rows = Revision.objects.filter(note__campaign=campaign, note__binned=False)
    sized = rows.only("note", "edited", "replaced").annotate(size=Length("text") + _OVERHEAD)
    total, of_note, left_out = 0, Counter[int](), set()
    for each in sorted(sized, key=revisions.stood, reverse=True):
        if total + each.size > FILE_ROOM or of_note[each.note_id] + each.size > ENTRY_ROOM:
            left_out.add(each.pk)
        else:
            total += each.size
            of_note[each.note_id] += each.size
    return left_out
