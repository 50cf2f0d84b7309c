"""The list of entries, one entry, and its history."""

from functools import partial

from django.db import transaction
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from fftable.campaigns import search, subpages
from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Membership
from fftable.journal import revisions, writing
from fftable.journal.markdown import rendered
from fftable.journal.models import Note, Revision
from fftable.journal.writing import Draft
from fftable.web.forms import SearchForm, SeenForm
from fftable.web.responses import go_to
from fftable.web.writes import Notice, attempt
from rules.errors import Unreadable


def journal(request: HttpRequest, code: str) -> HttpResponse:
    access, query = table_access_or_404(request, code), SearchForm(request.GET).valid()["q"]
    notes, reason = writing.readable(access.membership).defer("text").order_by("-edited"), ""
    try:
        notes = notes.filter(*(search.has("words", each) for each in search.terms_of(query)))
    except Unreadable as error:
        notes, reason = notes.none(), str(error)
    context = {"notes": notes, "query": query[:1000], "reason": reason}
    url = request.get_full_path()
    return subpages.show(request, access, "journal/index.html", lambda: context, url=url)


@require_safe
def note(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access = table_access_or_404(request, code)
    found = get_object_or_404(writing.readable(access.membership), code=key)
    context = {
        "note": found,
        "html": rendered(found.text),
        "seen": Draft.of(found).digest,
        "may_delete": writing.may_delete(access.membership, found),
        "has_history": revisions.readable(access.membership, found).exists(),
    }
    return subpages.show(request, access, "journal/note.html", lambda: context)


@require_safe
def history(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access = table_access_or_404(request, code)
    found = get_object_or_404(writing.readable(access.membership), code=key)
    earlier = (
        revisions.readable(access.membership, found).defer("text").annotate(size=Length("text"))
    )
    context = {"note": found, "revisions": earlier}
    return subpages.show(request, access, "journal/history.html", lambda: context)


def revision(request: HttpRequest, code: str, key: str, version: str) -> HttpResponse:
    """Posting to a version restores it."""
    if request.method == "POST":
        return _restore(request, code, key, version)
    access = table_access_or_404(request, code)
    found, earlier = _find(access.membership, key, version)
    context = {
        "campaign": access.campaign,
        "note": found,
        "revision": earlier,
        "html": rendered(earlier.text),
        "seen": Draft.of(found).digest,
    }
    return render(request, "journal/revision.html", context)


def _find(member: Membership, key: str, version: str) -> tuple[Note, Revision]:
    found = get_object_or_404(writing.readable(member), code=key)
    return found, get_object_or_404(revisions.readable(member, found), code=version)


def _restore(request: HttpRequest, code: str, key: str, version: str) -> HttpResponse:
    found, earlier = _find(table_access_or_404(request, code).membership, key, version)
    prepared = writing.restored(found, earlier)

    def write(member: Membership, present: Note) -> Notice:
        for each in (found, present):
            writing.require_unchanged(each, SeenForm(request.POST).revision)
        writing.save(member, present, prepared)
        return Notice("That version is back. The one that it replaces is in the history.")

    with transaction.atomic():
        member = table_access_or_404(request, code, lock=True).membership
        notice = attempt(request, partial(write, member, _find(member, key, version)[0]))
    return go_to(request, found.get_absolute_url(), notice)
