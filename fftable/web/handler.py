"""Hands a request from the event loop to Django, on one of a few threads.

Every view is synchronous. Django's own ASGI handler would start a thread for each request and
cross to it and back half a dozen times, which costs more than most pages do. And it would let a
burst in all at once, to time out waiting for the database's pool, where here it queues.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from fftable.web import bodies
from fftable.web.sharing import Shares

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(settings.THREADS, "request")
        self._shares = Shares()

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        body = await bodies.read(scope, receive)
        if body is None:
            return
        status, headers, content = await self._in_turn(bodies.measured(scope, body), body)
        await send(
            {"type": "http.response.start", "status": status, "headers": headers, "trailers": False}
        )
        await send({"type": "http.response.body", "body": content, "more_body": False})

    async def _in_turn(self, scope: HTTPScope, body: bytes) -> Answer:
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except UnicodeDecodeError:
            return 400, [], b""
        async with self._shares.turn(request):
            return await asyncio.wrap_future(self._threads.submit(self._answer, request))

    def _answer(self, request: ASGIRequest) -> Answer:
        signals.request_started.send(type(self), scope=request.scope)
        response = self.get_response(request)
        try:
            cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
            headers = [(a.encode(), b.encode("latin-1")) for a, b in (*response.items(), *cookies)]
            # What streams is a static file, and those are small.
            return response.status_code, headers, b"".join(response)
        finally:
            response.close()
