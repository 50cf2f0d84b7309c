"""The rows that point to a seat, remembered while there is no seat to point to.

Ties are a JSON object from a name in `KINDS` to keys of rows. A loan is known by its hero's code.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from django.db.models import Model

from fftable.archive.models import Vacancy
from fftable.campaigns.models import Entry, Membership, PartyMember
from fftable.journal.models import Note

Ties: TypeAlias = Mapping[str, Sequence[int | str]]

_AT_ONCE = 500


class Kind(NamedTuple):
    model: type[Model]
    field: str
    key: str = "pk"


KINDS = {
    "said": Kind(Entry, "confidant"),
    "heard": Kind(Entry, "hearer"),
    "wrote": Kind(Note, "author"),
    "borrowed": Kind(PartyMember, "borrower", "hero__code"),
    "claimed": Kind(Vacancy, "claimant"),
}


def of(member: Membership, names: Collection[str]) -> Ties:
    return {
        name: list(model._default_manager.filter(**{field: member}).values_list(key, flat=True))
        for name, (model, field, key) in KINDS.items()
        if name in names
    }


def tie(member: Membership, ties: Ties, names: Collection[str] = KINDS) -> None:
    """Only rows of the seat's own campaign that point to nobody are changed."""
    for name in names:
        (model, field, key), keys = KINDS[name], ties.get(name, ())
        loose = model._default_manager.filter(campaign=member.campaign_id, **{field: None})
        for at in range(0, len(keys), _AT_ONCE):
            loose.filter(**{f"{key}__in": keys[at : at + _AT_ONCE]}).update(**{field: member})
