"""Campaigns that nothing leads to: one that is still being imported, and one being destroyed.

Either may be too large for one transaction. Its `Scrap` row lets the hourly pruning finish
whatever a crash has left.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from operator import itemgetter
from typing import Any

from django.db import models, transaction
from django.db.models.functions import Cast, Coalesce, Length
from django.utils import timezone

from fftable.accounts.models import User
from fftable.archive.models import Scrap
from fftable.campaigns import membership
from fftable.campaigns.models import Campaign, Membership
from fftable.characters.models import Hero
from fftable.storage.fields import PackedText
from fftable.storage.pacing import batches, briefly
from fftable.web.codes import new_secret
from fftable.web.writes import Refused

_LONGEST_IMPORT = timedelta(minutes=30)
_KEYS_AT_ONCE = 2000


def stand_in() -> User:
    """Holds a seat that is nobody's. No one can sign in as it."""
    return User.objects.create_guest("Nobody")


@contextmanager
def unfinished(name: str, system: str) -> Iterator[Membership]:
    """The GM's seat at a new campaign, held by a stand-in.

    All of it is deleted on the way out, unless it has been handed over.
    """
    with transaction.atomic():
        keeper = stand_in()
        campaign = Campaign.objects.create(name=name, system=system, invitation="")
        due = timezone.now() + _LONGEST_IMPORT
        Scrap.objects.create(campaign=campaign, keeper=keeper, due=due)
        member = Membership.objects.create(campaign=campaign, user=keeper, is_gm=True)
    try:
        yield member
    finally:
        _clear_all(Scrap.objects.filter(campaign=campaign))


def hand_over(member: Membership, gm: User) -> None:
    """Call this in a transaction."""
    keeper, campaign = member.user, member.campaign
    if not Scrap.objects.filter(campaign=campaign, due__gt=timezone.now()).delete()[0]:
        raise Refused("The server took too long, so nothing was imported.")
    Hero.objects.filter(owner=keeper).update(owner=gm)
    Membership.objects.filter(pk=member.pk).update(user=gm)
    membership.set_invitation(campaign, new_secret())
    keeper.delete()


def discard(campaign: Campaign) -> None:
    """Call this in the transaction that takes away the last way in. The rows go after it."""
    Scrap.objects.create(campaign=campaign)
    transaction.on_commit(partial(_clear_all, Scrap.objects.filter(campaign=campaign)))


def clear_overdue() -> None:
    _clear_all(Scrap.objects.filter(due__lte=timezone.now()))


def _clear_all(scraps: models.QuerySet[Scrap]) -> None:
    for campaign, keeper in scraps.values_list("campaign", "keeper"):
        clear(Hero.objects.filter(owner=keeper))
        _clear_beneath(Campaign.objects.filter(pk=campaign))
        with transaction.atomic():
            User.objects.filter(memberships__campaign=campaign, is_guest=True).delete()
            Campaign.objects.filter(pk=campaign).delete()


def _clear_beneath(rows: models.QuerySet[Any]) -> None:
    """Seats stay to the last, when no line of the log is left to point to them."""
    for link in rows.model._meta.get_fields(include_hidden=True):
        if (
            isinstance(link, models.ManyToOneRel)
            and link.on_delete is models.CASCADE
            and link.related_model not in (rows.model, Membership, Scrap)
        ):
            clear(link.field.model._base_manager.filter(**{f"{link.field.name}__in": rows}))


def clear(rows: models.QuerySet[Any]) -> None:
    """Deletes in short transactions.

    Newest first, since a step of a battle takes the later ones with it.
    """
    _clear_beneath(rows)
    model = rows.model
    sized = rows.order_by("-pk").values_list("pk", sum(_lengths(model), models.Value(0)))
    while found := list(sized[:_KEYS_AT_ONCE]):
        for batch in batches(found, itemgetter(1)):
            with briefly():
                model._base_manager.filter(pk__in=[key for key, _ in batch]).only("pk").delete()


def _lengths(model: type[models.Model]) -> Iterator[models.Func]:
    for each in model._meta.concrete_fields:
        if isinstance(each, models.TextField | PackedText):
            yield Coalesce(Length(each.name), 0)
        elif isinstance(each, models.JSONField):
            yield Coalesce(Length(Cast(each.name, models.TextField())), 0)
