"""Answers that suit both htmx and a plain browser."""

from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from fftable.web.writes import Notice


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def live_page(
    request: HttpRequest,
    template: str,
    url: str,
    context: Callable[[], Mapping[str, object]],
    notice: Notice | None = None,
) -> HttpResponse:
    """The live part alone for htmx. A plain form that succeeded is redirected to `url`."""
    partial = is_htmx(request)
    if notice and not (partial or notice.refused or notice.lines):
        return go_to(request, url, notice)
    frame = {
        "frame": "live/partial.html" if partial else "live/page.html",
        "page_url": url,
        "notice": notice,
    }
    return render(
        request, template, {**context(), **frame}, status=notice.status if notice else 200
    )


def go_to(request: HttpRequest, url: str, notice: Notice | None = None) -> HttpResponse:
    if notice and notice.text:
        messages.add_message(
            request, messages.ERROR if notice.refused else messages.INFO, notice.text
        )
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)
