"""Bringing a database up to this release, with a copy made first."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from fftable.storage import backup
from fftable.storage.schema import is_behind, schema

# Any number will do, so long as every server that shares the database uses the same.
_MIGRATING = 0x66667461


def safety_path(occasion: str, suffix: str) -> Path:
    now = timezone.now().astimezone(settings.HOST_ZONE)
    return backup.folder() / f"before-{occasion}-{now:%Y-%m-%d-%H%M%S-%f}{suffix}"


def migrate() -> None:
    """The lock, held until the connection closes, makes servers that start together take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
    found = schema()
    if not is_behind(found):
        return
    if found.loader.applied_migrations:
        print(f"Upgrading the database. A copy of it as it was is in {_copy()}")
    call_command("migrate", interactive=False, verbosity=0)


def _copy() -> Path:
    if connection.vendor == "postgresql":
        backup.write(path := safety_path("upgrade", ".backup"))
        return path
    path = safety_path("upgrade", ".sqlite3")
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
