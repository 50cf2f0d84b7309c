"""What happens to a request before it is given one of Django's few threads."""

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, ReceiveEvent, Send
from django.conf import settings

from fftable.web.sharing import Shares

_MEASURES = (b"content-length", b"transfer-encoding")
# Stands for the length of a large chunked body, which no view takes.
_TOO_LONG = b"9" * 18


class Admission:
    """An ordinary body is read here, so that a slow sender holds no thread.

    Of a larger one only the start is read, and its view decides whether to take the rest.
    """

    def __init__(self, django: ASGIApp) -> None:
        self._django, self._shares = django, Shares()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        while more and len(body) <= settings.MAX_REQUEST_BYTES:
            message = await receive()
            if message["type"] != "http.request":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
        unread: list[ReceiveEvent] = [
            {"type": "http.request", "body": bytes(body), "more_body": more}
        ]

        async def receive_again() -> ReceiveEvent:
            return unread.pop() if unread else await receive()

        scope = _for_wsgi(scope, None if more else len(body))
        async with self._shares.turn(scope):
            await self._django(scope, receive_again, send)


def _for_wsgi(scope: HTTPScope, length: int | None) -> HTTPScope:
    """WSGI needs every body's length, and would take X_Forwarded_For for the proxy's header."""
    given = dict(scope["headers"])
    declared = _TOO_LONG if b"transfer-encoding" in given else given.get(b"content-length", b"0")
    headers = [it for it in scope["headers"] if it[0] not in _MEASURES and b"_" not in it[0]]
    size = declared if length is None else b"%d" % length
    return {**scope, "headers": [*headers, (b"content-length", size)]}
