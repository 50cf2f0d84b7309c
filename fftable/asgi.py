"""The ASGI application: Django, with the live stream served beside it."""

import gc
import os
import sys
from contextlib import AsyncExitStack

import django
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.db import connection
from django.urls import get_resolver

from fftable.live import stream
from fftable.web.handler import Handler
from rules import systems

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
django.setup(set_prefix=False)
_django = Handler()


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif scope["type"] == "http":
        await (stream.serve if scope["path"] == stream.PATH else _django)(scope, receive, send)


async def _live(receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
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
