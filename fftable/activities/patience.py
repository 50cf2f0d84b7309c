"""Where the app is the GM, nobody who is away can hold the table up."""

from datetime import timedelta
from math import ceil

from django.utils import timezone

from fftable.activities.models import Step
from fftable.campaigns.access import TableAccess
from fftable.web.writes import Refused
from rules.core.words import counted

PATIENCE = timedelta(seconds=30)


def require_waited(access: TableAccess, step: Step) -> None:
    """Before going on without somebody. The organiser need not wait."""
    if not access.app:
        raise Refused("That is for the GM to decide.")
    left = (step.created + PATIENCE - timezone.now()).total_seconds()
    if left > 0 and not access.membership.is_organiser:
        raise Refused(f"Give them {counted(ceil(left), 'more second')}.")
