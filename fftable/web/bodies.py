"""Stops reading a request's body at the limit.

Django would store all of a body before any middleware saw it, and knows its size only from a
header that a chunked request does not have.
"""

import asyncio
from io import BytesIO

from asgiref.typing import ASGIReceiveCallable, HTTPScope
from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

# What a form adds to the file that it carries.
_WRAPPING = 10_000


def campaign_room() -> int:
    return settings.MAX_CAMPAIGN_BYTES + _WRAPPING


async def read(scope: HTTPScope, receive: ASGIReceiveCallable) -> bytes | None:
    """All of it, or enough to pass the limit. None if the sender goes away."""
    body, most = bytearray(), settings.MAX_REQUEST_BYTES
    if scope["path"] == settings.CAMPAIGN_UPLOAD_PATH:
        most = campaign_room() if await asyncio.to_thread(_from_account, scope) else most
    while len(body) <= most:
        message = await receive()
        if message["type"] != "http.request":
            return None
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def measured(scope: HTTPScope, body: bytes) -> HTTPScope:
    """The request with the length that was really read, by which the middleware refuses it."""
    measures = (b"content-length", b"transfer-encoding")
    headers = [each for each in scope["headers"] if each[0] not in measures]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}


def _from_account(scope: HTTPScope) -> bool:
    """Asked before the body is read, so that a stranger cannot make the server hold a large one."""
    cookie = ASGIRequest(scope, BytesIO()).COOKIES.get(settings.SESSION_COOKIE_NAME)
    session = import_string(f"{settings.SESSION_ENGINE}.SessionStore")(cookie)
    try:
        accounts = auth.get_user_model().objects.filter(is_guest=False)
        return accounts.filter(pk=session.get(auth.SESSION_KEY)).exists()
    except DatabaseError:
        return False
    finally:
        connection.close()
