"""Sends wake-ups and dismissals to this worker's hub, and by NOTIFY to the others.

They are sent inside the transaction that causes them, so they go out if and only if that commits.
"""

import json
import secrets
from collections.abc import Collection
from functools import partial

from django.db import connection, transaction

from fftable.live.hub import hub

CHANNEL = "fftable"
WORKER = secrets.token_hex(4)


def message(*words: object) -> str:
    return json.dumps([WORKER, *words], separators=(",", ":"))


def _send(*words: object) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message(*words)])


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
