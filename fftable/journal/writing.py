"""Who may read and change the journal, and saving an entry without losing anyone's words."""

import hashlib
from copy import copy
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from fftable.campaigns import log
from fftable.campaigns.models import Membership
from fftable.journal import illustrations, revisions
from fftable.journal.merging import merge
from fftable.journal.models import (
    MAX_LINES,
    MAX_NOTES,
    MAX_TEXT,
    MAX_TITLE,
    Note,
    Revision,
    words_of,
)
from fftable.web.writes import Refused, Stale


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


@dataclass(frozen=True, slots=True)
class Prepared:
    """A draft that is ready to store. `doubts` are what the writer must check first."""

    draft: Draft
    words: str
    doubts: tuple[str, ...] = ()

    @classmethod
    def of(cls, draft: Draft, *doubts: str) -> "Prepared":
        return cls(draft, words_of(draft.title, draft.text), doubts)


def readable(member: Membership) -> QuerySet[Note]:
    notes = member.campaign.notes.filter(binned=False).defer("words")
    return notes if member.is_gm else notes.filter(shared=True)


def may_delete(member: Membership, note: Note) -> bool:
    return member.is_gm or note.author_id == member.pk


def combined(base: Draft, theirs: Draft, yours: Draft) -> Prepared:
    """`yours` was written from `base`, and `theirs` is what is stored."""
    if theirs in (base, yours):
        return Prepared.of(yours)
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
    return Prepared.of(draft, *doubts)


def require_room(note: Note) -> None:
    alike = note.campaign.notes.filter(shared=note.shared, binned=False)
    if alike.exclude(pk=note.pk).count() >= MAX_NOTES:
        kind = "shared" if note.shared else "GM-only"
        raise Refused(f"The journal has room for {MAX_NOTES:,} {kind} entries. Delete one first.")


def save(member: Membership, stored: Note | None, prepared: Prepared) -> None:
    draft = prepared.draft
    if not (draft.shared or member.is_gm):
        raise Refused("Only a GM can keep an entry from the players. Save again to share it.")
    if draft.fault:
        raise Refused(draft.fault)
    if stored and draft == Draft.of(stored):
        return
    illustrations.admit(member, stored.text if stored else "", draft.text)
    note = copy(stored) if stored else Note(campaign=member.campaign, author=member)
    note.title, note.text, note.shared = draft.title, draft.text, draft.shared
    note.editor, note.edited, note.words = str(member), timezone.now(), prepared.words
    was_shared = bool(stored and stored.shared)
    if not stored or note.shared != was_shared:
        require_room(note)
    note.save()
    if stored:
        revisions.keep(stored, until=note.edited)
    if note.shared and not was_shared:
        log.announce(member.campaign, f"{member} shares “{note}” in the journal.", "quiet")
    else:
        log.wake(member.campaign, None if was_shared else [])


def require_unchanged(note: Note, seen: str) -> None:
    if seen != Draft.of(note).digest:
        raise Stale("This entry has changed since you saw it, so nothing was done.")


def restored(note: Note, revision: Revision) -> Prepared:
    """Words that were the GM's alone stay so, and take the entry with them."""
    return Prepared.of(Draft(revision.title, revision.text, note.shared and revision.shared))
