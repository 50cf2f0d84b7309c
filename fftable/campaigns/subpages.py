"""What a campaign's other pages share: each takes its own forms, and follows the table live."""

from collections.abc import Callable, Mapping
from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt


def visit(
    request: HttpRequest,
    code: str,
    write: Callable[[HttpRequest, Sitting], Notice | None],
    *,
    gm: bool = False,
) -> tuple[Sitting, Notice | None]:
    """Authorise, and for a POST lock and write. The sitting has the table as it then stands."""
    if request.method != "POST":
        return sitting_or_404(request, code, gm=gm), None
    with transaction.atomic():
        sitting = sitting_or_404(request, code, gm=gm, lock=True)
        notice = attempt(request, partial(write, request, sitting))
    if notice.refused:
        sitting.campaign.refresh_from_db()
    return Sitting(sitting.seat), notice


def show(
    request: HttpRequest,
    sitting: Sitting,
    template: str,
    context: Callable[[], Mapping[str, object]],
    notice: Notice | None = None,
    url: str = "",
) -> HttpResponse:
    """`url` is where the page fetches itself again, if that is more than its path."""
    table = {
        "campaign": sitting.campaign,
        "is_gm": sitting.is_gm,
        "ticket_url": reverse("ticket", args=[sitting.campaign.code]),
    }
    return live_page(request, template, url or request.path, lambda: {**table, **context()}, notice)
