"""The editor. Text is read, merged and drawn outside the write lock."""

from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from fftable.campaigns import illustrating
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Membership
from fftable.journal import illustrations, writing
from fftable.journal.forms import NoteForm
from fftable.journal.markdown import rendered
from fftable.journal.models import Note
from fftable.journal.writing import Draft, Prepared
from fftable.pictures import uploads
from fftable.pictures.uses import JOURNAL
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Refused, Stale, attempt
from rules.errors import Unreadable

GONE = (
    "While you were writing, this entry was deleted or closed to you. "
    "Save again to keep your text as a new entry."
)
BUSY = "Others keep saving this entry. Save again."
_TRIES = 3


@dataclass
class Edit:
    """An edit under way: `draft` as it is typed, and the `base` from which it was begun."""

    note: Note | None
    base: Draft
    draft: Draft

    @property
    def fault(self) -> str:
        return self.draft.fault or self.base.too_long

    def prepared(self) -> Prepared | None:
        if self.fault:
            return None
        theirs = Draft.of(self.note) if self.note else self.base
        return writing.combined(self.base, theirs, self.draft)

    def save(self, member: Membership, prepared: Prepared | None) -> Notice:
        note, typed = self.note, self.draft
        if not prepared:
            raise Refused(self.fault)
        if note:
            self.base, self.draft = Draft.of(note), prepared.draft
        if note and prepared.doubts:
            news = f"{note.editor} saved this entry while you were writing."
            raise Stale(" ".join((news, *prepared.doubts, "Check it, and save again.")))
        writing.save(member, note, prepared)
        merged = f", together with {note.editor}'s changes" if note and self.draft != typed else ""
        return Notice(f"Saved{merged}.")


@uploads.takes_pictures
def edit(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """With no `key`, a new entry."""
    access = table_access_or_404(request, code)
    member, found = access.membership, _find(access.membership, key)
    if request.method != "POST":
        if key and not found:
            raise Http404
        draft = Draft.of(found) if found else Draft(shared=not access.is_gm)
        return _editor(request, access, Edit(found, draft, draft))
    form, is_gm = NoteForm(request.POST), access.is_gm
    editing = Edit(found, form.draft(is_gm=is_gm, prefix="base_"), form.draft(is_gm=is_gm))
    if uploads.has_one(request):
        return _editor(request, access, editing, _add_picture(request, code, editing))
    if form.valid()["preview"]:
        if is_htmx(request):
            return render(request, "journal/preview.html", _preview(editing.draft))
        return _editor(request, access, editing)
    notice = _save(request, code, key, editing)
    if notice.refused:
        return _editor(request, access, editing, notice)
    # A repeated form opens the entry that the first one made.
    saved = editing.note or writing.readable(member).filter(author=member).last()
    url = saved.get_absolute_url() if saved else reverse("journal", args=[code])
    return go_to(request, url, notice)


def _add_picture(request: HttpRequest, code: str, editing: Edit) -> Notice:
    try:
        key = illustrating.draft(request, code, JOURNAL)
    except (Refused, Unreadable) as error:
        return Notice(str(error), Refused.status)
    editing.draft = replace(editing.draft, text=illustrations.with_picture(editing.draft.text, key))
    return Notice("The picture is at the end of the text. Save to keep it.")


def _find(member: Membership, key: str) -> Note | None:
    return writing.readable(member).filter(code=key).first() if key else None


def _save(request: HttpRequest, code: str, key: str, editing: Edit) -> Notice:
    """If somebody saves between the merge and the lock, it is merged again."""
    for _ in range(_TRIES):
        theirs, prepared = editing.note and Draft.of(editing.note), editing.prepared()
        with transaction.atomic():
            member = table_access_or_404(request, code, lock=True).membership
            editing.note = _find(member, key)
            if key and not editing.note:
                return Notice(GONE, Stale.status)
            if not editing.note or Draft.of(editing.note) == theirs:
                return attempt(request, partial(editing.save, member, prepared))
    return Notice(BUSY, Stale.status)


def _preview(draft: Draft) -> dict[str, object]:
    return {"too_long": draft.too_long, "html": "" if draft.too_long else rendered(draft.text)}


def _editor(
    request: HttpRequest, access: TableAccess, editing: Edit, news: Notice | None = None
) -> HttpResponse:
    context = _preview(editing.draft) | {
        "campaign": access.campaign,
        "is_gm": access.is_gm,
        "editing": editing,
        "news": news,
    }
    return render(request, "journal/edit.html", context, status=news.status if news else 200)
