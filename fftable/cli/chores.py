"""What a running server does by the clock."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import DatabaseError, connection
from django.utils import timezone

from fftable.archive.housekeeping import prune
from fftable.storage.rotation import back_up

_GLANCE = 60

# It is given the time, and returns when it is next due.
Chore = Callable[[datetime], datetime]

logger = logging.getLogger(__name__)


def _prune(now: datetime) -> datetime:
    try:
        prune()
    except DatabaseError as error:
        logger.error("Old rows could not be deleted, and are left for an hour: %s", error)
    return now + timedelta(hours=1)


def _keep_doing(chores: list[Chore], stop: Event) -> None:
    """By the calendar, since a timer stands still while a laptop sleeps."""
    due = dict.fromkeys(chores, timezone.now())
    while True:
        for chore in chores:
            if timezone.now() >= due[chore]:
                due[chore] = chore(timezone.now())
                connection.close()
        if stop.wait(_GLANCE):
            return


@contextmanager
def doing_chores() -> Iterator[None]:
    """Each is done at the start too. On the way out, this waits for any that is under way."""
    stop = Event()
    thread = Thread(target=_keep_doing, args=([back_up, _prune], stop), name="chores", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
