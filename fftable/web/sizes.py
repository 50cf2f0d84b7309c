"""How large a request may be. Django's own limit leaves uploaded files out; this one does not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from fftable.web.middleware import Handler

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# What a form adds to the file that it carries.
_WRAPPING = 10_000


def takes_uploads(most_bytes: Callable[[HttpRequest], int]) -> Callable[[View], View]:
    """Lets a view take a file past the usual limit. `most_bytes` must not read the body."""

    def decorate(view: View) -> View:
        setattr(view, "most_bytes", most_bytes)  # noqa: B010
        return view

    return decorate


@dataclass(frozen=True, slots=True)
class SizeLimit:
    """This comes before the CSRF check, which reads the body."""

    get_response: Handler

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) <= settings.MAX_REQUEST_BYTES:
            return None
        most = getattr(view, "most_bytes", lambda _: 0)(request)
        if int(length) <= most + _WRAPPING:
            return None
        size = f"{most // 10**6} MB" if most else f"{settings.MAX_REQUEST_BYTES // 1000} kB"
        return render(request, "413.html", {"size": size}, status=413)
