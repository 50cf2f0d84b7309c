"""Every kind of thing that the bin holds: who may bring it back, how, and when it is too late."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from fftable.accounts.models import User
from fftable.archive import bin, closing, creations, maps, notes, scrap
from fftable.archive.models import (
    Binned,
    BinnedCampaign,
    BinnedCreation,
    BinnedHero,
    BinnedMap,
    BinnedNote,
    BinnedPlan,
)
from fftable.campaigns.access import lock_campaign
from fftable.web.writes import Notice, Refused, attempt
from fftable.workshop import changing, editions

Row = TypeVar("Row", bound=Binned)


@dataclass(frozen=True)
class Kind(Generic[Row]):
    """`of` gives what one person may bring back. `restore` is called with the campaign locked."""

    title: str
    model: type[Row]
    of: Callable[[User], QuerySet[Row]]
    # None for home-made entries, which take the workshop's own write path.
    restore: Callable[[Row], Notice] | None = None


KINDS: tuple[Kind[Any], ...] = (
    Kind("Campaigns", BinnedCampaign, bin.campaigns_of, closing.restore),
    Kind("Heroes", BinnedHero, bin.heroes_of, bin.restore_hero),
    Kind("Home-made entries", BinnedCreation, creations.creations_of),
    Kind("Encounters", BinnedPlan, bin.prepared_of, bin.restore_prepared),
    Kind("Maps", BinnedMap, maps.of, maps.restore),
    Kind("Journal entries", BinnedNote, notes.of, notes.restore),
)


def listed(user: User) -> list[tuple[str, list[Binned]]]:
    found = ((each.title, each.of(user).defer("values").order_by("-deleted")) for each in KINDS)
    return [(title, list(rows)) for title, rows in found if rows]


def restore(request: HttpRequest, user: User, code: str) -> Notice:
    if entry := creations.creations_of(user).filter(code=code).first():
        return changing.change(request, entry.campaign.code, partial(creations.restoring, entry))
    return attempt(request, partial(_restore, user, code))


def _restore(user: User, code: str) -> Notice:
    """What was asked for is looked for again once its campaign is locked."""
    for kind in KINDS:
        rows = kind.of(user).filter(code=code)
        if table := rows.values_list("campaign", flat=True).first():
            lock_campaign(pk=table)
        if kind.restore and (row := rows.select_for_update(of=("self",)).first()):
            return kind.restore(row)
    raise Refused(bin.GONE)


def purge() -> None:
    """Part of the hourly pruning."""
    bin.destroy(BinnedCampaign.objects.filter(deleted__lte=bin.oldest()))
    scrap.clear_overdue()
    for kind in KINDS:
        scrap.clear(kind.model._default_manager.filter(deleted__lte=bin.oldest()))
    notes.clear_abandoned()
    with transaction.atomic():
        editions.sweep()
