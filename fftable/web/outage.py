"""A plain answer while the database cannot be reached, or its disk is full."""

import errno
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from fftable.storage.fitness import is_out_of_room

DISK_FULL = "The server's disk is full."
_POSTGRESQL_DISK_FULL = "53100"
_REMEMBERED = 60

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outage:
    get_response: Callable[[HttpRequest], HttpResponse]

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer(error)


def answer(error: Exception) -> HttpResponse | None:
    """Pages are drawn without the request, whose user and messages are in the database."""
    failed = isinstance(error, OperationalError | InterfaceError)
    if _says_full(error) or (failed and is_out_of_room()):
        logger.error(DISK_FULL)
        cache.set("disk-full", True, _REMEMBERED)
        return HttpResponse(render_to_string("507.html"), status=507)
    if failed:
        logger.error("The database cannot be reached: %s", str(error).partition("\n")[0])
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "2"})
    return None


def _says_full(error: Exception) -> bool:
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_DISK_FULL
    )


def is_disk_full() -> bool:
    """It is seen to be, or a write has failed for that reason within the last minute."""
    return is_out_of_room() or bool(cache.get("disk-full"))
