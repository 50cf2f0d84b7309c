"""What a campaign's other pages share: each takes its own forms, and follows the table live."""

from collections.abc import Callable, Mapping
from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt


def visit(
    request: HttpRequest,
    code: str,
    write: Callable[[HttpRequest, TableAccess], Notice | None],
    *,
    gm: bool = False,
    manager: bool = False,
) -> tuple[TableAccess, Notice | None]:
    """Authorise, and for a POST lock and write. The sitting has the table as it then stands."""
    if request.method != "POST":
        return table_access_or_404(request, code, gm=gm, manager=manager), None
    with transaction.atomic():
        access = table_access_or_404(request, code, gm=gm, manager=manager, lock=True)
        notice = attempt(request, partial(write, request, access))
    if notice.refused:
        access.campaign.refresh_from_db()
    return TableAccess(access.membership), notice


def show(
    request: HttpRequest,
    access: TableAccess,
    template: str,
    context: Callable[[], Mapping[str, object]],
    notice: Notice | None = None,
    url: str = "",
) -> HttpResponse:
    """`url` is where the page fetches itself again, if that is more than its path."""
    table = {
        "campaign": access.campaign,
        "is_gm": access.is_gm,
        "ticket_url": reverse("ticket", args=[access.campaign.code]),
    }
    return live_page(request, template, url or request.path, lambda: {**table, **context()}, notice)
