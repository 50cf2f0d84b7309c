"""Deleting rows that have had their day."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from fftable.archive import pictures, restoring
from fftable.web import rates
from fftable.web.models import Count, Receipt

RECEIPT_LIFETIME = timedelta(days=30)


def prune() -> None:
    now = timezone.now()
    Receipt.objects.filter(created__lt=now - RECEIPT_LIFETIME).delete()
    Count.objects.filter(ends__lte=rates.now()).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    restoring.purge()
    pictures.sweep()
