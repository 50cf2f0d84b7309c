"""Opening the data folder and the database, for the commands that need them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fftable.datadir import DATABASE_FILE, data_path
from rules.errors import Unreadable


def require_data(data: Path | None) -> None:
    """Ask before `opened`, which would make a mistyped folder and give it a key."""
    folder = data_path(data)
    if not (os.environ.get("DATABASE_URL") or os.access(folder / DATABASE_FILE, os.R_OK)):
        raise Unreadable(f"Nothing is stored in {folder} that you can read. Is --data right?")


@contextmanager
def opened(data: Path | None) -> Iterator[None]:
    """Sets Django up. Trouble with the folder or the database inside becomes a one-line message."""
    import django
    from django.db import DatabaseError, connection

    if data:
        os.environ["FFTABLE_DATA"] = str(data)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
    try:
        django.setup()
        # One plain connection, since a pool would retry for a while and then hide the cause.
        options = connection.settings_dict["OPTIONS"]
        connection.settings_dict["OPTIONS"] = (
            options | {"pool": False} if "pool" in options else options
        )
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["OPTIONS"] = options
    except Unreadable:
        raise
    except OSError as error:
        raise Unreadable(f"The data folder cannot be used: {error}.") from None
    except (DatabaseError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise Unreadable(f"The database cannot be used: {cause}") from None
