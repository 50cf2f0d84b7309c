from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from fftable.web.bodies import campaign_room

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def policies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not settings.DEBUG:
            response.headers.setdefault("Content-Security-Policy", _POLICY)
        # A page brought back from the cache would show old numbers and carry a used token.
        response.headers.setdefault("Cache-Control", "no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def size_limit(get_response: Handler) -> Handler:
    """Django's own limit on a request's size leaves uploaded files out; this one does not."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > (most := settings.MAX_REQUEST_BYTES):
            size = f"{most // 1000} kB"
            if request.path == settings.CAMPAIGN_UPLOAD_PATH and _is_account(request.user):
                most, size = campaign_room(), f"{settings.MAX_CAMPAIGN_BYTES // 10**6} MB"
            if int(length) > most:
                return render(request, "413.html", {"size": size}, status=413)
        return get_response(request)

    return middleware


def _is_account(user: object) -> bool:
    return not getattr(user, "is_guest", True)
