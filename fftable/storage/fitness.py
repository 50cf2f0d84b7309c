"""Whether the database can hold what players will give it."""

import shutil

from django.conf import settings
from django.db import connection

from rules.errors import Unreadable

# Room for an evening's writes, and for SQLite to fold its log into the database.
LEAST_FREE_BYTES = 5_000_000


def require_fit_database() -> None:
    """Django itself refuses a version that is too old, as it connects."""
    if not connection.features.supports_json_field:
        raise Unreadable("This Python's SQLite was built without JSON. Install another Python.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            (encoding,) = cursor.fetchone()
        if encoding != "UTF8":
            raise Unreadable(
                f"The database's encoding is {encoding}, which cannot hold every name. Make one "
                "with “createdb --encoding UTF8 --template template0 NAME”, and move any data "
                "there with “fftable backup” and “fftable restore”."
            )


def is_out_of_room() -> bool:
    """PostgreSQL's disk may be another machine's, so there only a failed write can tell."""
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES
