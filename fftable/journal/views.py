from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from fftable.campaigns import subpages
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.campaigns.models import Seat
from fftable.journal import writing
from fftable.journal.markdown import rendered
from fftable.journal.models import Note
from fftable.journal.writing import Draft, Overtaken
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Stale, attempt
from rules.shapes.words import as_line, as_prose

GONE = (
    "While you were writing, this entry was deleted or closed to you. "
    "Save again to keep your text as a new entry."
)


def journal(request: HttpRequest, code: str) -> HttpResponse:
    sitting, query = sitting_or_404(request, code), as_line(request.GET.get("q", ""))[:200]
    notes = writing.readable(sitting.seat).defer("text").order_by("-edited")
    if query:
        notes = notes.filter(Q(title__icontains=query) | Q(text__icontains=query))
    context = {"journal_url": request.path, "notes": notes, "query": query}
    url = request.get_full_path()
    return subpages.show(request, sitting, "journal/index.html", lambda: context, url=url)


def note(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """Posting to an entry deletes it."""
    if request.method == "POST":
        return _delete(request, code, key)
    sitting = sitting_or_404(request, code)
    found = get_object_or_404(writing.readable(sitting.seat), code=key)
    context = {
        "journal_url": reverse("journal", args=[code]),
        "note": found,
        "html": rendered(found.text),
        "seen": Draft.of(found).digest,
        "may_delete": writing.may_delete(sitting.seat, found),
    }
    return subpages.show(request, sitting, "journal/note.html", lambda: context)


@transaction.atomic
def _delete(request: HttpRequest, code: str, key: str) -> HttpResponse:
    seat = sitting_or_404(request, code, lock=True).seat
    found = get_object_or_404(writing.readable(seat), code=key)
    notice = attempt(request, partial(writing.delete, seat, found, request.POST.get("seen", "")))
    return go_to(
        request, request.path if notice.refused else reverse("journal", args=[code]), notice
    )


@dataclass
class Desk:
    """The editor's form: `draft` as it is typed, and the `base` from which it was begun."""

    seat: Seat
    note: Note | None
    base: Draft
    draft: Draft

    def save(self) -> Notice:
        note, typed = self.note, self.draft
        if note:
            try:
                self.draft = writing.combined(note, self.base, typed)
            except Overtaken as overtaken:
                self.base, self.draft = Draft.of(note), overtaken.draft
                raise
            self.base = Draft.of(note)
        news = (
            f"Saved, together with {note.editor}'s changes."
            if note and self.draft != typed
            else "Saved."
        )
        writing.save(self.seat, note, self.draft)
        return Notice(news)


def _typed(form: QueryDict, seat: Seat, prefix: str = "") -> Draft:
    title, text = as_line(form.get(f"{prefix}title", "")), as_prose(form.get(f"{prefix}text", ""))
    return Draft(title, text, form.get(f"{prefix}readers", "" if seat.is_gm else "all") == "all")


def edit(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """With no `key`, a new entry."""
    if request.method == "POST" and "preview" not in request.POST:
        return _save(request, code, key)
    sitting = sitting_or_404(request, code)
    if request.method == "POST":
        desk = _desk(request, sitting.seat, key)
        if is_htmx(request):
            return render(request, "journal/preview.html", _preview(desk.draft))
        return _editor(request, sitting, desk)
    found = _find(sitting.seat, key)
    if key and not found:
        raise Http404
    draft = Draft.of(found) if found else Draft(shared=not sitting.is_gm)
    return _editor(request, sitting, Desk(sitting.seat, found, draft, draft))


def _find(seat: Seat, key: str) -> Note | None:
    return writing.readable(seat).filter(code=key).first() if key else None


def _desk(request: HttpRequest, seat: Seat, key: str) -> Desk:
    form = request.POST
    return Desk(seat, _find(seat, key), _typed(form, seat, "base_"), _typed(form, seat))


def _save(request: HttpRequest, code: str, key: str) -> HttpResponse:
    with transaction.atomic():
        sitting = sitting_or_404(request, code, lock=True)
        desk = _desk(request, sitting.seat, key)
        gone = key and not desk.note
        notice = Notice(GONE, Stale.status) if gone else attempt(request, desk.save)
    if notice.refused:
        return _editor(request, sitting, desk, notice)
    # A repeated form opens the entry that the first one made.
    saved = desk.note or writing.readable(sitting.seat).filter(author=sitting.seat).last()
    url = saved.get_absolute_url() if saved else reverse("journal", args=[code])
    return go_to(request, url, notice)


def _preview(draft: Draft) -> dict[str, object]:
    return {"too_long": draft.too_long, "html": "" if draft.too_long else rendered(draft.text)}


def _editor(
    request: HttpRequest, sitting: Sitting, desk: Desk, refusal: Notice | None = None
) -> HttpResponse:
    context = _preview(desk.draft) | {
        "campaign": sitting.campaign,
        "is_gm": sitting.is_gm,
        "journal_url": reverse("journal", args=[sitting.campaign.code]),
        "desk": desk,
        "refusal": refusal,
    }
    return render(request, "journal/edit.html", context, status=refusal.status if refusal else 200)
