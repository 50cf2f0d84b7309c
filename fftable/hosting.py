"""What a host sets in the environment, read strictly. See docs/hosting.md."""

import os
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from rules.errors import Unreadable

MIN_KEY = 50
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class Site:
    """A public address, spelt as a browser spells it in its Origin header."""

    scheme: str
    name: str
    port: int

    @property
    def host(self) -> str:
        return self.name if self.port == _USUAL_PORTS[self.scheme] else f"{self.name}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return _given(name).replace(",", " ").split()


def site() -> Site | None:
    if not (text := _given("FFTABLE_URL")):
        return None
    # The text is not repeated, since it may hold a password.
    wrong = Unreadable("FFTABLE_URL takes an address with no path, like https://table.example.org.")
    try:
        url = urlsplit(text)
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise wrong from None
    extra = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in _USUAL_PORTS or not name or " " in name or extra:
        raise wrong
    return Site(url.scheme, f"[{name}]" if ":" in name else name, port or _USUAL_PORTS[url.scheme])


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [
            ip_network(each, strict=False)
            for each in ("127.0.0.0/8", "::1", *words("FFTABLE_PROXIES"))
        ]
    except ValueError as error:
        raise Unreadable(f"FFTABLE_PROXIES: {error}.") from None


def shared_key() -> str:
    key = _given("FFTABLE_SECRET_KEY")
    if key and (len(key) < MIN_KEY or len(set(key)) < 5):
        raise Unreadable(f"FFTABLE_SECRET_KEY takes at least {MIN_KEY} random characters.")
    return key


def limit(name: str, default: int) -> int:
    text = _given(name) or str(default)
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise Unreadable(f"{name} takes a whole number from 1 to 999999999, not “{text[:20]}”.")
    return int(text)
