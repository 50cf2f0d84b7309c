"""Deleting one's own account."""

from collections.abc import Callable, Sequence
from typing import Protocol

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from fftable.accounts.models import Host, User
from fftable.web.writes import Refused


class Departure(Protocol):
    """What a person's going would do to their heroes and their tables."""

    @property
    def obstacles(self) -> Sequence[str]: ...
    @property
    def effects(self) -> Sequence[str]: ...

    def lock(self) -> None:
        """Call this first, in the transaction that is to `carry_out`."""

    def carry_out(self) -> None: ...


def departure_of(user: User) -> Departure:
    make: Callable[[User], Departure] = import_string(settings.DEPARTURE_OF_USER)
    return make(user)


def obstacles(user: User, departure: Departure) -> Sequence[str]:
    """With no owner left, the set-up link would work again."""
    if user.is_superuser and not User.objects.filter(is_superuser=True).exclude(pk=user.pk):
        return ["You are the only owner of this server, and it needs one."]
    return departure.obstacles


@transaction.atomic
def delete(user: User) -> None:
    if user.is_superuser:
        Host.objects.select_for_update().get_or_create(pk=1)
    departure = departure_of(user)
    departure.lock()
    if found := obstacles(user, departure):
        raise Refused(" ".join(found))
    departure.carry_out()
    User.objects.filter(pk=user.pk).delete()
