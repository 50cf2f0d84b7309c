"""Who may read and change the journal, and saving an entry without losing anyone's words."""

import hashlib
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from fftable.campaigns import log
from fftable.campaigns.models import Seat
from fftable.journal.merging import merge
from fftable.journal.models import MAX_LINES, MAX_NOTES, MAX_TEXT, MAX_TITLE, Note
from fftable.web.writes import Notice, Refused, Stale


@dataclass(frozen=True, slots=True)
class Draft:
    title: str = ""
    text: str = ""
    shared: bool = False

    @classmethod
    def of(cls, note: Note) -> "Draft":
        return cls(note.title, note.text, note.shared)

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]

    @property
    def too_long(self) -> str:
        lines = self.text.count("\n") + 1
        if len(self.text) <= MAX_TEXT and lines <= MAX_LINES:
            return ""
        return (
            f"An entry takes {MAX_TEXT:,} characters on {MAX_LINES:,} lines, and this has "
            f"{len(self.text):,} on {lines:,}. Move some of it to another entry."
        )

    @property
    def fault(self) -> str:
        titled = 1 <= len(self.title) <= MAX_TITLE
        return self.too_long if titled else f"A title takes 1 to {MAX_TITLE} characters."


class Overtaken(Stale):
    """Someone else has saved first. `draft` holds both people's words, for the writer to check."""

    def __init__(self, reason: str, draft: Draft) -> None:
        super().__init__(reason)
        self.draft = draft


def readable(seat: Seat) -> QuerySet[Note]:
    notes = seat.campaign.notes.all()
    return notes if seat.is_gm else notes.filter(shared=True)


def may_delete(seat: Seat, note: Note) -> bool:
    return seat.is_gm or note.author_id == seat.pk


def combined(note: Note, base: Draft, yours: Draft) -> Draft:
    """`yours` was written from `base`. Raises Overtaken unless the two changes fit together."""
    theirs = Draft.of(note)
    if theirs in (base, yours):
        return yours
    if reason := yours.fault or base.too_long:
        raise Refused(reason)
    merged = merge(base.text, theirs.text, yours.text)
    title = theirs.title if yours.title == base.title else yours.title
    draft = Draft(title, merged.text, theirs.shared and yours.shared)
    doubts = (
        ["You both changed the same lines, so both versions are marked."] if merged.clash else []
    )
    if theirs.title not in (base.title, title):
        doubts.append(f"They called it “{theirs.title}”.")
    # Nobody's words are shared unless someone has seen them and meant to.
    if not base.shared == theirs.shared == yours.shared:
        doubts.append("One of you changed who reads it.")
    if doubts:
        news = f"{note.editor} saved this entry while you were writing."
        raise Overtaken(" ".join((news, *doubts, "Check it, and save again.")), draft)
    return draft


def _check(seat: Seat, note: Note, draft: Draft) -> None:
    if not (draft.shared or seat.is_gm):
        raise Refused("Only a GM can keep an entry from the players. Save again to share it.")
    if draft.fault:
        raise Refused(draft.fault)
    if seat.campaign.notes.filter(shared=draft.shared).exclude(pk=note.pk).count() >= MAX_NOTES:
        kind = "shared" if draft.shared else "GM-only"
        raise Refused(f"The journal has room for {MAX_NOTES:,} {kind} entries. Delete one first.")


def save(seat: Seat, note: Note | None, draft: Draft) -> None:
    note = note or Note(campaign=seat.campaign, author=seat, shared=False)
    _check(seat, note, draft)
    was_shared = note.shared
    note.title, note.text, note.shared = draft.title, draft.text, draft.shared
    note.editor, note.edited = str(seat), timezone.now()
    note.save()
    if note.shared and not was_shared:
        log.announce(seat.campaign, f"{seat} shares “{note}” in the journal.", "quiet")
    else:
        log.wake(seat.campaign, None if was_shared else [])


def delete(seat: Seat, note: Note, seen: str) -> Notice:
    if not may_delete(seat, note):
        raise Refused("Only the GM, or whoever began an entry, can delete it.")
    if seen != Draft.of(note).digest:
        raise Stale("This entry has changed since you saw it, so it was not deleted.")
    note.delete()
    log.wake(seat.campaign, None if note.shared else [])
    return Notice(f"“{note}” is deleted.")
