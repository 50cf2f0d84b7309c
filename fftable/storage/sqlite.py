"""SQLite's write-ahead log, the `-wal` file beside the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from rules.errors import Unreadable


@contextmanager
def kept_open() -> Iterator[None]:
    """Folds the log into the database at the end, so that the one file holds everything.

    SQLite does that whenever the last connection closes, which without this one would be at the
    end of every request.
    """
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    try:
        yield
    finally:
        _fold_in()


def _fold_in() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        raise Unreadable(
            f"The newest data is still in the -wal file, so keep it: {error}"
        ) from None
    finally:
        connection.close()
