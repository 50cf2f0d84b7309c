"""Carries wake-ups, dismissals and who is connected between workers, by LISTEN and NOTIFY.

A wake-up is sent inside the transaction that causes it, so it goes out if and only if that
commits. What a worker misses while it is cut off is lost, so it then closes its streams, and each
page catches up as it reconnects.
"""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial

import psycopg
from django.db import connection, transaction
from psycopg.conninfo import make_conninfo

from fftable.live.hub import hub

CHANNEL = "fftable"
HEARTBEAT = 10
_RETRY = 0.5
_WORKER = secrets.token_hex(4)

logger = logging.getLogger(__name__)


def _message(*words: object) -> str:
    return json.dumps([_WORKER, *words], separators=(",", ":"))


def _send(*words: object) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, _message(*words)])


def wake(campaign: int, players: Collection[int] | None = None) -> None:
    """Once the write is committed, wake the GM and these users, or everyone."""
    transaction.on_commit(partial(hub.wake, campaign, players))
    _send("wake", campaign, None if players is None else list(players))


def wake_only(campaign: int, users: Collection[int]) -> None:
    """The same, for these users and no GM who is not one of them."""
    transaction.on_commit(partial(hub.wake_only, campaign, users))
    _send("wake-only", campaign, list(users))


def dismiss(campaign: int, user: int) -> None:
    """Once the write is committed, close a user's streams and void their tickets."""
    transaction.on_commit(partial(hub.dismiss, campaign, user))
    _send("dismiss", campaign, user)


@asynccontextmanager
async def relaying() -> AsyncIterator[None]:
    """For as long as a worker serves."""
    if connection.vendor != "postgresql":
        yield
        return
    hub.cut_off()
    task = asyncio.create_task(_keep_relaying(_conninfo()))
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


async def _keep_relaying(conninfo: str) -> None:
    while True:
        try:
            await _Relay().run(conninfo)
        except* (psycopg.Error, OSError, TimeoutError):
            if hub.connected:
                logger.error("Live updates have lost the database, and will wait for it.")
            hub.cut_off()
        await asyncio.sleep(_RETRY)


class _Relay:
    """One spell of being connected. `heard` is when each worker, this one too, last spoke."""

    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.heard = {_WORKER: time.monotonic()}

    async def run(self, conninfo: str) -> None:
        connect = partial(psycopg.AsyncConnection.connect, conninfo, autocommit=True)
        # Waiting for notifications takes a connection up wholly, so sending needs another.
        async with await connect() as ear, await connect() as mouth:
            await ear.execute(f"LISTEN {CHANNEL}")
            # Or each request would find the dead ones one by one, with a pause after each.
            if pool := getattr(connection, "pool", None):
                await asyncio.to_thread(pool.check)
            hub.reconnect(self._tell_presence)
            self.outbox.put_nowait(_message("hello"))
            async with asyncio.TaskGroup() as tasks:
                for work in (self._listen(ear), self._speak(mouth), self._beat()):
                    tasks.create_task(work)

    def _tell_presence(self, campaign: int, users: Collection[int]) -> None:
        self.outbox.put_nowait(_message("present", campaign, list(users)))

    async def _speak(self, mouth: psycopg.AsyncConnection[object]) -> None:
        while True:
            await mouth.execute("SELECT pg_notify(%s, %s)", [CHANNEL, await self.outbox.get()])

    async def _listen(self, ear: psycopg.AsyncConnection[object]) -> None:
        async for each in ear.notifies():
            worker, *words = json.loads(each.payload)
            is_new, self.heard[worker] = worker not in self.heard, time.monotonic()
            if worker != _WORKER:
                self._obey(worker, words)
            if is_new and words != ["hello"]:
                self.outbox.put_nowait(_message("hello"))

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
            self.outbox.put_nowait(_message("alive"))
            await asyncio.sleep(HEARTBEAT)
            limit = time.monotonic() - 3 * HEARTBEAT
            if self.heard[_WORKER] < limit:
                raise TimeoutError
            for worker in [each for each, at in self.heard.items() if at < limit]:
                del self.heard[worker]
                hub.forget(worker)
