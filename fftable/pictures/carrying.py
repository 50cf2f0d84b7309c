"""Pictures inside character, pack and campaign files: the full copy, in Base64."""

import base64

from fftable.pictures import albums
from fftable.pictures.models import Picture
from fftable.pictures.preparing import MAX_BYTES, Prepared, prepared
from fftable.pictures.uses import MOST_PIXELS_KEPT, Use
from rules.errors import Unreadable

# A file may hold hundreds, so each must be quick to read. None that was exported is near this.
_MOST_PIXELS = 2 * MOST_PIXELS_KEPT


def written(picture: Picture) -> str:
    return base64.b64encode(albums.file_of(picture)).decode()


def read(
    text: str, use: Use, most_bytes: int = MAX_BYTES, most_pixels: int = _MOST_PIXELS
) -> Prepared:
    """It is checked and encoded afresh, like an upload."""
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise Unreadable("That picture is damaged: it is not in Base64.") from None
    return prepared(data, use, most_bytes=most_bytes, most_pixels=most_pixels)
