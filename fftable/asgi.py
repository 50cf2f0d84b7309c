"""The ASGI application: Django, with the live stream served beside it."""

import gc
import os
import sys
from contextlib import AsyncExitStack
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver

from fftable.live import stream
from fftable.web.admission import Admission
from rules import systems

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
# Django's own ASGI handler would start a thread for every request, however many came at once.
_django = Admission(WSGIMiddleware(cast("WSGIApp", get_wsgi_application()), settings.THREADS))


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif scope["type"] == "http":
        await (stream.serve if scope["path"] == stream.PATH else _django)(scope, receive, send)


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    _warm_up()
    async with AsyncExitStack() as stack:
        if connection.vendor == "postgresql":
            # The driver takes 10 MB, which a table on SQLite is spared.
            from fftable.live.listener import listening

            await stack.enter_async_context(listening())
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _warm_up() -> None:
    for game in systems.games():
        game.content()
    get_resolver().check()
    # All of that lives as long as the server. Left in, it would make each full collection a pause.
    gc.collect()
    gc.freeze()
    # A request makes thousands of objects, nearly all freed as it ends without the collector.
    gc.set_threshold(10_000, 2)
    # After each query a request waits this long for any thread that is computing. With Python's
    # usual 5 ms, one person's slow request would slow everyone's.
    sys.setswitchinterval(0.0002)
