"""Where a request comes from."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

_UNKNOWN = IPv4Address(0)


def client_address(request: HttpRequest) -> str:
    """The nearest address that is not one of the host's proxies.

    Each proxy appends its caller to X-Forwarded-For, so all before that is the caller's own word.
    An IPv6 household has a whole /64 to choose from, which counts as one address.
    """
    address = _read(request.META.get("REMOTE_ADDR", ""))
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    while forwarded and any(address in each for each in settings.PROXIES):
        address = _read(forwarded.pop())
    return str(IPv6Address(int(address) >> 64 << 64) if address.version == 6 else address)


def _read(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port, and a dual-stack socket spells IPv4 as IPv6."""
    for spelling in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(spelling.strip("[]"))
            return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return _UNKNOWN
