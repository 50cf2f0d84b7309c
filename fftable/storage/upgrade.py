"""Bringing a database up to this release, with a copy of SQLite's made first."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from rules.errors import Unreadable

# Any number will do, so long as every server that shares the database uses the same.
_MIGRATING = 0x66667461


def safety_path(occasion: str, suffix: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


def schema() -> MigrationExecutor:
    """The migrations that the database has had, so long as this release knows them all."""
    found = MigrationExecutor(connection)
    if strangers := found.loader.applied_migrations.keys() - found.loader.graph.nodes.keys():
        raise Unreadable(
            f"The data was stored by a later fftable (it has {'.'.join(min(strangers))}). "
            "Upgrade fftable, or restore a backup into an empty folder or database."
        )
    return found


def is_behind(found: MigrationExecutor) -> bool:
    return bool(found.migration_plan(found.loader.graph.leaf_nodes()))


def migrate() -> None:
    """The lock, held until the connection closes, makes servers that start together take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
    found = schema()
    if not is_behind(found):
        return
    if connection.vendor == "sqlite" and found.loader.applied_migrations:
        path = safety_path("upgrade", ".sqlite3")
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
        print(f"Upgrading the database. A copy of it as it was is in {path}")
    call_command("migrate", interactive=False, verbosity=0)
