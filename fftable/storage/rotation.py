"""The backups that a server makes by itself, in the data folder."""

import logging
import shutil
from collections.abc import Collection
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from fftable.storage import backup
from rules.errors import Unreadable

EVERY = timedelta(days=1)
AFTER_A_FAILURE = timedelta(hours=1)
NEWEST_KEPT = 3
DAYS_KEPT = 14
_NAME = "auto-%Y-%m-%d-%H%M%S.backup"
_PATTERN = "auto-????-??-??-??????.backup"

logger = logging.getLogger(__name__)


def outdated(paths: Collection[Path]) -> set[Path]:
    """All but the newest few and each recent day's first, which restarts cannot push out."""
    newest_first = sorted(paths, reverse=True)
    firsts = {each.name.rpartition("-")[0]: each for each in newest_first}
    return set(paths) - {*newest_first[:NEWEST_KEPT], *list(firsts.values())[:DAYS_KEPT]}


def back_up(now: datetime) -> datetime:
    """Returns when the next is due. Nothing is deleted until the new one is safely written."""
    try:
        if not backup.is_empty():
            folder = backup.folder()
            for unfinished in folder.glob(f"{backup.DRAFT}*"):
                if unfinished.stat().st_mtime < (now - EVERY).timestamp():
                    shutil.rmtree(unfinished)
            made = folder / now.astimezone(settings.HOST_ZONE).strftime(_NAME)
            backup.write(made)
            for each in outdated(list(folder.glob(_PATTERN))) - {made}:
                each.unlink()
    except (Unreadable, OSError, DatabaseError) as error:
        logger.error("The automatic backup failed, and is tried again in an hour: %s", error)
        return now + AFTER_A_FAILURE
    return now + EVERY
