import socket
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.cache import patch_vary_headers

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def own_hosts(get_response: Handler) -> Handler:
    """On a LAN the server also answers to its machine's name, and to the address that was dialled.

    Any other name may be a hostile site's, pointed at this machine to read from it.
    """
    if not settings.ON_LAN:
        raise MiddlewareNotUsed
    machine = socket.gethostname().lower()
    names = [*settings.HOST_NAMES, machine, f"{machine}.local"]

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if not validate_host(host, [*names, request.META["SERVER_NAME"]]):
            raise DisallowedHost(f"{host!r} is not one of this machine's names.")
        return get_response(request)

    return middleware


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
