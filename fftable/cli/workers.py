"""The processes that answer requests: this one, or several that it keeps alive."""

import ctypes
import gc
import multiprocessing
import platform
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import uvicorn

_GRACE = 3
_M_ARENA_MAX = -8


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], object]) -> None:
        super().__init__(config)
        self._ready = ready

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        from django.db import connection

        if connection.vendor != "postgresql":
            await super().serve(sockets)
            return
        # The driver takes 10 MB, which a table on SQLite is spared.
        from fftable.live.listener import listening

        async with listening():
            await super().serve(sockets)

    async def main_loop(self) -> None:
        self._ready()
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        """A worker whose parent was killed would otherwise hold the port for ever."""
        parent = multiprocessing.parent_process()
        return await super().on_tick(counter) or bool(parent and not parent.is_alive())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for responses to end, which a stream never does by itself."""
        from fftable.live.hub import hub

        hub.close_all()
        await super().shutdown(sockets)


def _share_one_heap() -> None:
    """Or glibc would keep freed memory in a heap for each thread."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _warm_up() -> None:
    from django.db import connection
    from django.urls import get_resolver

    import fftable.asgi  # noqa: F401
    from rules import systems

    for game in systems.games():
        game.content()
    get_resolver().check()
    # All of that lives as long as the server. Left in, it would make each full collection a pause.
    gc.collect()
    gc.freeze()
    # A request makes thousands of objects, nearly all freed as it ends without the collector.
    gc.set_threshold(10_000, 2)
    # This thread's connection now stays open. SQLite folds its log into the database whenever the
    # last connection closes, which would otherwise be at the end of every request.
    if connection.vendor == "sqlite":
        connection.ensure_connection()


def _work(listener: socket.socket, ready: Callable[[], object]) -> None:
    with suppress(KeyboardInterrupt):
        _share_one_heap()
        _warm_up()
        config = uvicorn.Config(
            "fftable.asgi:application",
            lifespan="off",
            ws="none",
            # The other parser, which would be chosen if installed, takes headers of any size.
            http="h11",
            # The settings say how to log, and whose forwarded headers to believe.
            log_config=None,
            proxy_headers=False,
            # Invitation links are secrets, and would be in every line.
            access_log=False,
            timeout_graceful_shutdown=_GRACE,
        )
        _Server(config, ready).run([listener])


def run(listener: socket.socket, count: int, ready: Callable[[], object]) -> None:
    """Until Ctrl-C or a request to terminate. `ready` is called once requests can be answered."""
    if count == 1:
        _work(listener, ready)
        return
    context = multiprocessing.get_context("spawn")
    news, reports = context.Pipe(duplex=False)

    def start() -> BaseProcess:
        process = context.Process(target=_work, args=(listener, partial(reports.send, None)))
        process.start()
        return process

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    team = [start() for _ in range(count)]
    try:
        for _ in team:
            if news.poll(60):
                news.recv()
        ready()
        while wait([each.sentinel for each in team]):
            # So that one which fails as it starts does not do so without pause.
            time.sleep(1)
            team = [each if each.is_alive() else start() for each in team]
    finally:
        _stop(team)


def _stop(team: list[BaseProcess]) -> None:
    for each in team:
        each.terminate()
    deadline = time.monotonic() + 2 * _GRACE
    for each in team:
        each.join(max(deadline - time.monotonic(), 0))
        each.kill()
