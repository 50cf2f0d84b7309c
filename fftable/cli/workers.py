"""Runs the app in uvicorn, until it is told to stop."""

import multiprocessing
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from fftable.web.connections import TimedConnection

# Each open page holds one or two. This is also the most that macOS grants.
_DESCRIPTORS = 10_240
if sys.platform == "win32":
    _WINDOW_CLOSED = signal.SIGBREAK
else:
    _WINDOW_CLOSED = signal.SIGHUP


def allow_more_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _DESCRIPTORS:
            wanted = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _DESCRIPTORS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@contextmanager
def until_stopped() -> Iterator[None]:
    """A kill or a closed terminal acts as Ctrl-C does. What follows is not cut short by another."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Under nohup it is ignored, and stays so.
    if signal.getsignal(_WINDOW_CLOSED) != signal.SIG_IGN:
        signal.signal(_WINDOW_CLOSED, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for each in (signal.SIGINT, signal.SIGTERM, _WINDOW_CLOSED):
            signal.signal(each, signal.SIG_IGN)


async def _stop_if_orphaned() -> None:
    """A worker whose parent was killed would otherwise hold the port for ever."""
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)


def run(listener: socket.socket, count: int) -> None:
    config = uvicorn.Config(
        "fftable.asgi:application",
        workers=count,
        # On Windows the default is another, which PostgreSQL's driver cannot use.
        loop="asyncio:SelectorEventLoop",
        http=TimedConnection,
        ws="none",
        lifespan="on",
        # The settings say how to log, and whose forwarded headers to believe.
        log_config=None,
        proxy_headers=False,
        # Invitation links are secrets, and would be in every line.
        access_log=False,
        timeout_graceful_shutdown=3,
        # A busy worker is not a hung one.
        timeout_worker_healthcheck=60,
        callback_notify=_stop_if_orphaned,
        timeout_notify=0,
    )
    if count == 1:
        uvicorn.Server(config).run([listener])
        return
    ours = signal.getsignal(_WINDOW_CLOSED)
    supervisor = Multiprocess(config, [listener])
    # Uvicorn takes a closed terminal for a request to restart the workers.
    signal.signal(_WINDOW_CLOSED, ours)
    supervisor.run()
