"""Home-made entries in the bin."""

from dataclasses import replace

from django.db.models import QuerySet

from fftable.accounts.models import User
from fftable.archive import bin
from fftable.archive.models import BinnedCreation
from fftable.campaigns.models import Campaign
from fftable.web.writes import Notice, Refused
from fftable.workshop.changing import Write
from fftable.workshop.models import Creation
from fftable.workshop.shelf import Shelf
from rules.homemade import ids
from rules.homemade.pieces import Needed


def creations_of(user: User) -> QuerySet[BinnedCreation]:
    return bin.of_gm(BinnedCreation.objects.all(), user)


def deleting(table: str, key: str, shelf: Shelf) -> Write:
    row = shelf.row_or_refuse(table, key)
    change, name, values = shelf.withdrawing(row, for_good=True), str(row), bin.values_of(row)

    def write(campaign: Campaign) -> Notice:
        BinnedCreation.objects.create(campaign=campaign, name=name, values=values)
        return Notice(f"{bin.farewell(name).text} {change.store(campaign)}".strip())

    return write


def restoring(binned: BinnedCreation, shelf: Shelf) -> Write:
    """It never replaces an entry. One that needs what is gone comes back switched off."""
    piece, news = Creation(campaign=shelf.campaign, **binned.values).piece, ""
    if piece.key in shelf.rows:
        [piece] = ids.moved([piece], {piece.key: ids.new_id(piece.kind, piece.name)})
        news = f" It is a separate entry from {shelf.rows[piece.kind.table, binned.values['key']]}."
    try:
        change = shelf.putting([piece])
    except Needed:
        change = shelf.putting([replace(piece, on=False)])
        news += " It is switched off, since an entry that it needs is switched off or deleted."

    def write(campaign: Campaign) -> Notice:
        if not BinnedCreation.objects.filter(pk=binned.pk).delete()[0]:
            raise Refused(bin.GONE)
        change.store(campaign)
        return Notice(f"{binned} is back in the workshop of {campaign}.{news}")

    return write
