"""The one write path: a transaction in which a form acts once, or not at all."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from fftable.web.models import Receipt
from rules.core.actions import Refusal
from rules.core.log import LogLine
from rules.errors import Unreadable

T = TypeVar("T")

# One statement that both stores the receipt and tells whether it is new, with no savepoint.
_SPEND = f"""
INSERT INTO {Receipt._meta.db_table} ("key", created) VALUES (%s, %s) ON CONFLICT DO NOTHING
"""


class Refused(Exception):
    """Raised inside `attempt` to roll the write back and show the reason."""

    status = 422


class Stale(Refused):
    status = 409


@dataclass(frozen=True, slots=True)
class Notice:
    """What to tell whoever sent a form."""

    text: str = ""
    status: int = 200
    lines: tuple[LogLine, ...] = ()

    @property
    def refused(self) -> bool:
        return self.status != 200


def accepted(result: T | Refusal) -> T:
    if isinstance(result, Refusal):
        raise Refused(result.reason)
    return result


def attempt(request: HttpRequest, write: Callable[[], Notice | None]) -> Notice:
    """Call this with the row that is to change already locked. A repeated form does nothing."""
    try:
        with transaction.atomic():
            return (write() if _first_time(request) else None) or Notice()
    except Refused as refusal:
        return Notice(str(refusal), refusal.status)
    except Unreadable as error:
        return Notice(str(error), Refused.status)


def _first_time(request: HttpRequest) -> bool:
    if not request.POST.get("token"):
        raise Stale("That form is incomplete. Reload the page and try again.")
    key = _receipt_key(request, request.path)
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, [key, connection.ops.adapt_datetimefield_value(timezone.now())])
        return bool(cursor.rowcount)


def _receipt_key(request: HttpRequest, path: str) -> str:
    """A page's forms share one token, so what is spent is the token together with what it sent."""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(each.name, each.size) for _, uploads in request.FILES.lists() for each in uploads]
    return hashlib.sha256(ascii((request.user.pk, path, sent, files)).encode()).hexdigest()[:32]


@require_POST
def arrived(request: HttpRequest) -> HttpResponse:
    """Whether the same form, sent to `path`, was acted on. A page asks when it got no answer."""
    key = _receipt_key(request, request.GET.get("path", ""))
    return HttpResponse("yes" if Receipt.objects.filter(key=key).exists() else "no", "text/plain")
