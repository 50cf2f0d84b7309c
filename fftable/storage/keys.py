"""The secret key belongs with the database, whose sessions are worthless under any other.

PostgreSQL can be reached from any data folder, so the folder's key alone may be the wrong one.
"""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection

from fftable import hosting
from fftable.datadir import set_secret_key
from fftable.storage.models import SigningKey
from rules.errors import Unreadable

_SESSIONS_TRIED = 100


def stored() -> str | None:
    """A database that is yet to be migrated has no table for it."""
    if SigningKey._meta.db_table not in connection.introspection.table_names():
        return None
    return SigningKey.objects.values_list("value", flat=True).first()


def store(key: str) -> None:
    SigningKey.objects.update_or_create(pk=1, defaults={"value": key})


def agree() -> None:
    """As a server starts: the host's own key if one is set, else the database's, else a new one."""
    key = hosting.shared_key() or stored() or settings.SECRET_KEY
    store(key)
    if key != settings.SECRET_KEY:
        set_secret_key(settings.DATA_DIR, key)
        settings.SECRET_KEY = key


def fits(key: str) -> bool:
    """Whether it would keep people signed in. Any key does while there is nobody."""
    newest = Session.objects.order_by("-expire_date")[:_SESSIONS_TRIED]
    return not newest or any(_signed_with(key, each.session_data) for each in newest)


def _signed_with(key: str, text: str) -> bool:
    try:
        signing.loads(text, key=key, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def for_backup() -> str:
    if key := stored():
        return key
    if not fits(settings.SECRET_KEY):
        raise Unreadable(
            f"The secret key in {settings.DATA_DIR} is not this database's, so the backup would "
            "sign everyone out. Give the server's own FFTABLE_DATA or FFTABLE_SECRET_KEY."
        )
    return str(settings.SECRET_KEY)
