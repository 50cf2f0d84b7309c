"""The workshop's write path: the slow work comes first, and the lock is held only to store it."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from django.db import transaction
from django.http import HttpRequest

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.web.beforehand import beforehand
from fftable.web.writes import Notice, Stale, attempt
from fftable.workshop import offers
from fftable.workshop.shelf import Change, Shelf

# Stores what has been worked out. It is given the campaign, locked.
Write: TypeAlias = Callable[[Campaign], Notice]

_TRIES = 3


def saying(news: str, change: Change) -> Write:
    return lambda campaign: Notice(f"{news} {change.store(campaign)}".strip())


def change(request: HttpRequest, code: str, plan: Callable[[Shelf], Write]) -> Notice:
    """It is worked out again if another GM has changed the entries meanwhile."""
    for _ in range(_TRIES):
        if notice := _try(request, code, plan):
            return notice
    return Notice("The workshop keeps changing, so that was not done. Try again.", Stale.status)


def _try(request: HttpRequest, code: str, plan: Callable[[Shelf], Write]) -> Notice | None:
    shelf = Shelf(table_access_or_404(request, code, gm=True).campaign)
    write = beforehand(partial(plan, shelf))
    with transaction.atomic():
        campaign = table_access_or_404(request, code, gm=True, lock=True).campaign
        if not shelf.is_current():
            return None
        notice = attempt(request, lambda: write()(campaign))
    if not notice.refused:
        offers.settle(campaign)
    return notice
