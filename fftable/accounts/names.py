"""A person has one name at all their tables, and nobody who shares a table with them has it."""

from django.core.exceptions import ValidationError

from fftable.accounts.models import MAX_NAME, User
from fftable.live import relay
from rules.core.words import distinct_name, name_key


def lock(user: User) -> None:
    """Before a change of name. Tables are locked before people, as they are when someone joins."""
    tables = user.memberships.select_related("campaign").order_by("campaign")
    list(tables.select_for_update(of=("campaign",), no_key=True))
    locked(user)


def locked(user: User) -> User:
    """The user as stored, whose name and password then hold until the transaction ends."""
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _of_tablemates(user: User) -> list[str]:
    others = User.objects.filter(memberships__campaign__memberships__user=user).exclude(pk=user.pk)
    return list(others.values_list("name", flat=True))


def check(user: User, name: str) -> None:
    if name_key(name) in map(name_key, _of_tablemates(user)):
        raise ValidationError(f"Someone at one of your tables is called {name}. Use another name.")


def check_unmarked(name: str) -> None:
    """Pages put "(GM)" after a GM's name, so no name may bring its own."""
    if "(gm)" in name_key(name).replace(" ", ""):
        raise ValidationError("Leave “(GM)” out of the name. The table adds it for its GMs.")


def rename(user: User, name: str) -> None:
    user.name = name
    user.save(update_fields=["name"])
    for seat in user.memberships.all():
        relay.wake(seat.campaign_id)


def make_distinct(user: User) -> bool:
    """Number a name that a tablemate has, where nobody can be asked. Tells whether it did."""
    name = distinct_name(user.name, _of_tablemates(user), MAX_NAME)
    if changed := name != user.name:
        rename(user, name)
    return changed
