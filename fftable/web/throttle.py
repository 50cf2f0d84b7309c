"""Holds every view to the rates of `fftable.web.rates`."""

from collections.abc import Mapping

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.web import outage, rates
from fftable.web.addresses import client_address
from fftable.web.middleware import Handler
from fftable.web.responses import is_htmx

# By the name of the address: the forms that need no sign-in, counted for each network address.
_DOORS = {
    "join": rates.JOINS,
    "rejoin": rates.JOINS,
    "sign-up": rates.SIGN_UPS,
    "set-password": rates.SIGN_UPS,
    "sign-in": rates.WRONG_PASSWORDS,
}


class Throttle:
    """An address whose pattern has a part called `secret` is a link that must not be guessed.

    Counting comes after the CSRF check, so another site cannot spend a visitor's allowance, and
    before the view's transaction, so it holds no lock and a refusal does not undo it.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if match := request.resolver_match:
            if "secret" in match.kwargs and response.status_code == 404:
                _count_wrong_link(client_address(request), match.kwargs["secret"])
            if match.url_name == "sign-in" and _was_no_guess(request, response):
                rates.WRONG_PASSWORDS.refund(client_address(request))
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, parts: Mapping[str, object]
    ) -> HttpResponse | None:
        try:
            if "secret" in parts:
                rates.WRONG_LINKS.check(client_address(request))
            if request.method == "POST":
                _count_post(request)
        except rates.TooOften as refusal:
            return _too_often(request, refusal)
        except (InterfaceError, OperationalError) as error:
            # What cannot be counted is not done, or a fault here would switch the limits off.
            return outage.answer(error)
        return None


def _count_post(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        rates.POSTS.spend(request.user.pk)
    if request.resolver_match and (rate := _DOORS.get(request.resolver_match.url_name or "")):
        rate.spend(client_address(request))


def _count_wrong_link(address: str, secret: str) -> None:
    """Reloading a revoked link is not guessing, so each link counts once."""
    times, _ = rates.WRONG_LINKS.add((address, secret))
    if times == 1:
        rates.WRONG_LINKS.add(address)


def _was_no_guess(request: HttpRequest, response: HttpResponse) -> bool:
    """The password was right, or its account is paused here and it was not even looked at."""
    paused = getattr(request, "axes_locked_out", False)
    return request.method == "POST" and (paused or response.status_code == 302)


def _too_often(request: HttpRequest, refusal: rates.TooOften) -> HttpResponse:
    if is_htmx(request):
        response = HttpResponse(str(refusal), "text/plain; charset=utf-8", status=429)
    else:
        context = {"reason": refusal, "kept": _kept(request)}
        response = render(request, "429.html", context, status=429)
    response["Retry-After"] = refusal.seconds
    return response


def _kept(request: HttpRequest) -> list[tuple[str, str]]:
    """What was sent, to send again. A page cannot hold a file, and must not hold a password."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
