"""Links to give to other people, with their QR codes."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from fftable.network import hosts_for_phones


@dataclass(frozen=True, slots=True)
class Link:
    """`others` lead to the same page, by this machine's other addresses."""

    url: str
    others: tuple["Link", ...] = ()

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url)
        title = "QR code of the link"
        return mark_safe(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))


def origins(request: HttpRequest) -> list[str]:
    """Where other people's devices can reach the server, best first. Empty if they cannot."""
    if settings.SITE:
        return [settings.SITE.origin]
    host, port = split_domain_port(request.get_host())
    reached = [] if host in settings.LOOPBACK_HOSTS else [host]
    hosts = dict.fromkeys([*reached, *hosts_for_phones()])
    return [f"{request.scheme}://{each}{f':{port}' if port else ''}" for each in hosts]


def link_to(path: str, origins: list[str]) -> Link:
    best, *others = (origin + path for origin in origins)
    return Link(best, tuple(map(Link, others)))
