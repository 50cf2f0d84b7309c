"""What a person's tables are waiting for, which every page shows: a move, a check or a whisper.

All of it comes from what the table's own page would show them, so it adds no secret.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from fftable.activities import store
from fftable.activities.models import Activity
from fftable.adventures import runs
from fftable.campaigns import calls
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Call, Entry, Membership
from fftable.encounters.battles import BATTLES
from fftable.table import story_console
from fftable.table.screen import Screen
from rules.core.words import as_line, listed

# Each starts a tab's title, where static/js/summons.js knows it by these words.
MOVE, CHECK, WHISPER = "Your move", "Roll a check", "A whisper"
# In the session: by a table's code, the last whisper that its page has shown on this device.
_HEARD = "heard"
_FRESH = timedelta(hours=12)
# Each is a battle to load for every page and every poll.
MOST_TABLES = 3


@dataclass(frozen=True)
class Summons:
    title: str
    about: str
    campaign: str
    url: str


def _whispers(hearer: object) -> QuerySet[Entry]:
    fresh = Entry.objects.filter(Q(hearer=hearer), created__gt=timezone.now() - _FRESH)
    return fresh.order_by("-pk")


def note_heard(request: HttpRequest, member: Membership) -> None:
    """Call this when the table's page shows a whisper to its reader."""
    heard, code = request.session.get(_HEARD, {}), member.campaign.code
    newest = _whispers(member).values_list("pk", flat=True).first()
    if newest and heard.get(code) != newest:
        request.session[_HEARD] = heard | {code: newest}


def _move(access: TableAccess) -> Iterator[tuple[str, str]]:
    row = store.on_table(access.campaign)
    if run := None if access.is_gm else runs.shown(access, row):
        screen = Screen(access.campaign.system, access.campaign.code)
        if story_console.panel(access, run, screen).awaits_viewer:
            yield MOVE, "a roll or a vote"
    step = BATTLES.at(access, row)
    able = step.state.view(access.viewer).able if step else ()
    if not access.is_gm:
        yield from [(MOVE, listed(row.name for row in able))] if able else ()
    # A GM may act for anyone, but is waited for only when no player is.
    elif (acting := [it for it in able if it.acting]) and all(
        it.ally or not it.hero for it in acting
    ):
        yield MOVE, listed(row.name for row in acting)


def _checks(access: TableAccess) -> Iterator[tuple[str, str]]:
    return ((CHECK, each.title) for each in calls.pending(access) if each.actions)


def waiting(request: HttpRequest, besides: str = "") -> list[Summons]:
    """One query, and more only for a table that has a battle or a check under way.

    Only the tables that were last played at call, so an abandoned battle falls silent.
    """
    at_table = {"campaign": OuterRef("campaign")}
    whispers = _whispers(OuterRef("pk"))
    seen = Entry.objects.filter(Q(public=True) | Q(hearer=OuterRef("pk")), **at_table)
    members = (
        Membership.objects.filter(user=request.user.pk)
        .exclude(campaign__code=besides)
        .select_related("campaign")
        .annotate(
            playing=Exists(Activity.objects.filter(open=True, **at_table)),
            called=Exists(Call.objects.filter(**at_table)),
            whisper=Subquery(whispers.values("pk")[:1]),
            whisperer=Subquery(whispers.values("speaker")[:1]),
            played=Subquery(seen.order_by("-pk").values("created")[:1]),
        )
        .filter(played__gt=timezone.now() - _FRESH)
        .order_by("-played")[:MOST_TABLES]
    )
    found = []
    for member in members:
        access, code, name = TableAccess(member), member.campaign.code, str(member.campaign)
        moves = _move(access) if member.playing else ()
        checks = _checks(access) if member.called and not member.is_gm else ()
        url = reverse("table", args=[code])
        found += [Summons(title, about, name, url) for title, about in (*checks, *moves)]
        if member.whisper and member.whisper != request.session.get(_HEARD, {}).get(code):
            found.append(Summons(WHISPER, f"from {member.whisperer}", name, f"{url}#log"))
    return found


def _on_page(request: HttpRequest, besides: str) -> list[Summons] | None:
    """A table's own page says these things in its own way, so there it is only the other tables."""
    return waiting(request, besides) if request.user.is_authenticated else None


def on_every_page(request: HttpRequest) -> dict[str, Callable[[str], object]]:
    """A context processor. Only a whole page calls for it, and no live update does."""
    return {"summons": partial(_on_page, request)}


@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    wanted = (
        waiting(request, as_line(request.GET.get("besides", "")))
        if request.user.is_authenticated
        else []
    )
    return render(request, "table/summons.html", {"awaited": wanted})
