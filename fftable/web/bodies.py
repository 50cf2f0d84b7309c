"""Stops reading a request's body at the limit.

Django would store all of a body before any middleware saw it, and knows its size only from a
header that a chunked request does not have.
"""

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, HTTPScope
from django.conf import settings


async def measured(
    scope: HTTPScope, receive: ASGIReceiveCallable
) -> tuple[HTTPScope, ASGIReceiveCallable]:
    """The request with the length that was really read, by which the middleware refuses it."""
    length, first = await _read(receive)
    waiting = [first]

    async def again() -> ASGIReceiveEvent:
        if waiting:
            return waiting.pop()
        while (message := await receive())["type"] == "http.request":
            pass
        return message

    measures = (b"content-length", b"transfer-encoding")
    headers = [each for each in scope["headers"] if each[0] not in measures]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}, again


async def _read(receive: ASGIReceiveCallable) -> tuple[int, ASGIReceiveEvent]:
    body = bytearray()
    while len(body) <= settings.MAX_REQUEST_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            return 0, message
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return len(body), {"type": "http.request", "body": bytes(body), "more_body": False}
