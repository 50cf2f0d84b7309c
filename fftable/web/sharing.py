"""Each person's requests queue behind one another, so that nobody can fill every thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from a2wsgi.asgi_typing import HTTPScope
from cachetools import LRUCache
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.http import HttpRequest, parse_cookie

from fftable.web.addresses import client_address

# One would make a GM's table wait for their own long import in another tab.
AT_ONCE = 2
_SESSIONS_REMEMBERED = 10_000


class Shares:
    """A person is whoever is signed in, on any number of devices, or else a network address."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._users: LRUCache[str, str] = LRUCache(_SESSIONS_REMEMBERED)

    @asynccontextmanager
    async def turn(self, scope: HTTPScope) -> AsyncIterator[None]:
        async with self._queue(await self._person(_sender(scope))):
            yield

    def _queue(self, person: str) -> asyncio.Semaphore:
        return self._queues.setdefault(person, asyncio.Semaphore(AT_ONCE))

    async def _person(self, request: HttpRequest) -> str:
        """A cookie may be made up, so it is believed only once it has been looked up."""
        cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if cookie and cookie not in self._users:
            user = await asyncio.to_thread(signed_in_with, cookie)
            if user:
                self._users[cookie] = f"user {user}"
        return self._users.get(cookie) or client_address(request)


def _sender(scope: HTTPScope) -> HttpRequest:
    """As much of a request as says who sent it."""

    def header(name: bytes, separator: bytes) -> str:
        return separator.join(it for key, it in scope["headers"] if key == name).decode("latin-1")

    request, (address, _) = HttpRequest(), scope.get("client") or ("", 0)
    request.COOKIES = parse_cookie(header(b"cookie", b"; "))
    request.META = {
        "REMOTE_ADDR": address,
        "HTTP_X_FORWARDED_FOR": header(b"x-forwarded-for", b","),
    }
    return request


def signed_in_with(cookie: str) -> str | None:
    """The user's key. This runs outside any request, so it closes its own connection."""
    try:
        user: str | None = SessionStore(cookie).get(SESSION_KEY)
    except (Error, ValueError):
        return None
    finally:
        connection.close()
    return user
