"""Taking an uploaded picture into a campaign's album."""

from django.db import transaction
from django.http import HttpRequest

from fftable.campaigns.access import table_access_or_404
from fftable.pictures import albums, uploads
from fftable.pictures.uses import JOURNAL, Use


def draft(request: HttpRequest, code: str, use: Use, field: str = uploads.FIELD) -> str:
    """Gives its key, for a form that is not saved yet. Call this with no lock held.

    A GM sees every picture, and only the journal takes a player's.
    """
    made = uploads.sent(request, use, field)
    with transaction.atomic():
        member = table_access_or_404(request, code, gm=use != JOURNAL, lock=True).membership
        return albums.add(code, made, None if member.is_gm else member.user).key
