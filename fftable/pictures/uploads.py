"""A picture that comes in a form, in the field of the macro `upload`."""

from django.http import HttpRequest

from fftable.pictures.preparing import MAX_BYTES, Prepared, prepared
from fftable.pictures.uses import Use
from fftable.web import rates
from fftable.web.sizes import View, takes_uploads
from fftable.web.writes import Refused

FIELD = "upload"
# A file that is well past the limit is still taken in, so that its form can be given back whole.
_MOST_TAKEN = 100_000_000


def takes_pictures(view: View) -> View:
    return takes_uploads(lambda it: _MOST_TAKEN if it.user.is_authenticated else 0)(view)


def has_one(request: HttpRequest) -> bool:
    return FIELD in request.FILES


def count(request: HttpRequest) -> None:
    """Refuses a sender who has uploaded too many."""
    try:
        rates.PICTURES.spend(request.user.pk)
    except rates.TooOften as refusal:
        raise Refused(str(refusal)) from None


def sent(request: HttpRequest, use: Use, field: str = FIELD) -> Prepared:
    """Call this once the sender is known to be allowed, and with no lock held."""
    if not (upload := request.FILES.get(field)):
        raise Refused("Choose a picture first.")
    count(request)
    return prepared(upload.read(MAX_BYTES + 1), use)
