"""The shared page as a response, and the decorator for everything that is done on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.urls import reverse

from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Membership
from fftable.table import commands, layout, summons
from fftable.table.loading import Arrival, Watcher
from fftable.table.screen import Screen, named_in
from fftable.web.offers import draft_from
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt
from rules.core.words import as_line

Write = Callable[[HttpRequest, TableAccess], Notice | None]
View = Callable[[HttpRequest, str], HttpResponse]

_QUERY = ("open", "for", "hero", "as")


def table_action(*, gm: bool = False) -> Callable[[Write], View]:
    """Lock, authorise, spend the form's token and write, as one; then show the table."""

    def decorate(write: Write) -> View:
        @wraps(write)
        def view(request: HttpRequest, code: str) -> HttpResponse:
            with transaction.atomic():
                access = table_access_or_404(request, code, gm=gm, lock=True)
                if request.method != "POST":
                    return HttpResponseNotAllowed(["POST"])
                notice = attempt(request, partial(write, request, access))
            if notice.refused:
                access.campaign.refresh_from_db()
            return render_table(request, access, notice)

        return view

    return decorate


def render_table(
    request: HttpRequest, access: TableAccess, notice: Notice | None = None
) -> HttpResponse:
    campaign = access.campaign
    query = {key: as_line(request.GET[key])[:100] for key in _QUERY if request.GET.get(key)}
    if not access.is_gm or request.method == "POST":
        query.pop("as", None)
    held, unfolded = named_in(request, "X-Held") or frozenset(), named_in(request, "X-Unfolded")
    screen = Screen(campaign.system, campaign.code, query, held, unfolded)

    def context() -> dict[str, object]:
        return _context(request, _watching(access), screen, notice)

    return live_page(request, "table/page.html", screen.url("table"), context, notice)


def _watching(access: TableAccess) -> Watcher:
    if isinstance(access, Watcher):
        return access
    return Arrival(access.campaign.code).watcher(access.membership)


def _as_player(own: Watcher, wanted: str) -> Watcher:
    member = next(
        (each for each in own.memberships if str(each.pk) == wanted and not each.is_gm), None
    )
    return replace(own, membership=member or Membership(campaign=own.campaign))


def _context(
    request: HttpRequest, own: Watcher, screen: Screen, notice: Notice | None
) -> dict[str, object]:
    access = _as_player(own, screen.query["as"]) if "as" in screen.query else own
    draft = draft_from(request, notice, access.viewer)
    screen = replace(screen, draft=draft, last_used=commands.last_used(request))
    lines = access.lines(onlooker=None if access is own else own.membership)
    typed = request.POST if notice and notice.refused else QueryDict()
    page = layout.page(access, screen, lines, typed)
    if any(each.whispered_to_reader for each in lines) and access is own:
        summons.note_heard(request, own.membership)
    revision = page.activity.revision if page.activity else ""
    return {
        "page": page,
        "at_table": screen.code,
        "screen": replace(screen, revision=revision),
        "ticket_url": reverse("ticket", args=[screen.code]),
    }
