"""Deleting rows that have had their day."""

import time
from datetime import timedelta
from threading import Thread

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from django.utils.module_loading import import_string

from fftable.accounts import rates
from fftable.accounts.models import Count, Receipt

RECEIPT_LIFETIME = timedelta(days=30)
EVERY = 60 * 60

_due = time.monotonic() + EVERY


def prune() -> None:
    now = timezone.now()
    Receipt.objects.filter(created__lt=now - RECEIPT_LIFETIME).delete()
    Count.objects.filter(ends__lte=rates.now()).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    import_string(settings.PURGE_OF_BIN)()


def prune_if_due() -> None:
    """Each worker keeps its own time, so asking costs no query and needs no scheduler."""
    global _due
    if time.monotonic() >= _due:
        _due = time.monotonic() + EVERY
        _start_pruning()


def _start_pruning() -> None:
    """On a thread of its own, since emptying the bin can take a minute."""

    def work() -> None:
        try:
            prune()
        finally:
            connection.close()

    Thread(target=work, name="pruning", daemon=True).start()
