"""Hears what the other workers relay, and tells them who is connected here. PostgreSQL only.

What a worker misses while it is cut off is lost, so it then closes its streams, and each page
catches up as it reconnects.
"""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial

import psycopg
from django.db import connection
from psycopg.conninfo import make_conninfo

from fftable.live.hub import hub
from fftable.live.relay import CHANNEL, WORKER, message

HEARTBEAT = 10
_RETRY = 0.5

logger = logging.getLogger(__name__)


@asynccontextmanager
async def listening() -> AsyncIterator[None]:
    """For as long as a worker serves."""
    hub.cut_off()
    task = asyncio.create_task(_keep_listening(_conninfo()))
    try:
        deadline = time.monotonic() + HEARTBEAT
        while not hub.connected and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def _conninfo() -> str:
    # Only what libpq knows: the driver has settings of its own.
    given = connection.get_connection_params()
    given.pop("prepare_threshold", None)
    return make_conninfo("", **{key: it for key, it in given.items() if isinstance(it, str | int)})


async def _keep_listening(conninfo: str) -> None:
    while True:
        try:
            await _Spell().run(conninfo)
        except* (psycopg.Error, OSError, TimeoutError):
            if hub.connected:
                logger.error("Live updates have lost the database, and will wait for it.")
            hub.cut_off()
        await asyncio.sleep(_RETRY)


class _Spell:
    """One spell of being connected. `heard` is when each worker, this one too, last spoke."""

    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.heard = {WORKER: time.monotonic()}

    async def run(self, conninfo: str) -> None:
        connect = partial(psycopg.AsyncConnection.connect, conninfo, autocommit=True)
        # Waiting for notifications takes a connection up wholly, so sending needs another.
        async with await connect() as ear, await connect() as mouth:
            await ear.execute(f"LISTEN {CHANNEL}")
            # Or each request would find the dead ones one by one, with a pause after each.
            if pool := getattr(connection, "pool", None):
                await asyncio.to_thread(pool.check)
            hub.reconnect(self._tell_presence)
            self.outbox.put_nowait(message("hello"))
            async with asyncio.TaskGroup() as tasks:
                for work in (self._listen(ear), self._speak(mouth), self._beat()):
                    tasks.create_task(work)

    def _tell_presence(self, campaign: int, users: Collection[int]) -> None:
        self.outbox.put_nowait(message("present", campaign, list(users)))

    async def _speak(self, mouth: psycopg.AsyncConnection[object]) -> None:
        while True:
            await mouth.execute("SELECT pg_notify(%s, %s)", [CHANNEL, await self.outbox.get()])

    async def _listen(self, ear: psycopg.AsyncConnection[object]) -> None:
        async for each in ear.notifies():
            worker, *words = json.loads(each.payload)
            is_new, self.heard[worker] = worker not in self.heard, time.monotonic()
            if worker != WORKER:
                self._obey(worker, words)
            if is_new and words != ["hello"]:
                self.outbox.put_nowait(message("hello"))

    def _obey(self, worker: str, words: list[object]) -> None:
        match words:
            case ["wake", int(campaign), None | list() as players]:
                hub.wake(campaign, players)
            case ["wake-only", int(campaign), list(users)]:
                hub.wake_only(campaign, users)
            case ["dismiss", int(campaign), int(user)]:
                hub.dismiss(campaign, user)
            case ["present", int(campaign), list(users)]:
                hub.elsewhere(worker, campaign, users)
            case ["hello"]:
                for each in hub.here().items():
                    self._tell_presence(*each)

    async def _beat(self) -> None:
        """Finds workers that have died, and a connection that has died without saying so."""
        while True:
            self.outbox.put_nowait(message("alive"))
            await asyncio.sleep(HEARTBEAT)
            limit = time.monotonic() - 3 * HEARTBEAT
            if self.heard[WORKER] < limit:
                raise TimeoutError
            for worker in [each for each, at in self.heard.items() if at < limit]:
                del self.heard[worker]
                hub.forget(worker)
