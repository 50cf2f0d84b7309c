"""Storing pictures, and the room that an album has for them."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from fftable.accounts.models import User
from fftable.pictures.models import Copy, Picture, new_key
from fftable.pictures.preparing import Prepared
from fftable.pictures.uses import FULL, USES
from fftable.web.writes import Refused

QUOTA = 50_000_000
MAX_PICTURES = 500


@dataclass(frozen=True, slots=True)
class Taken:
    """How much of an album's room is used."""

    count: int
    size: int


def of(album: str) -> QuerySet[Picture]:
    return Picture.objects.filter(album=album)


def taken(album: str) -> Taken:
    return Taken(**of(album).aggregate(count=Count("pk"), size=Sum("size", default=0)))


def require_room(album: str, count: int, size: int) -> None:
    """Call this with whatever owns the album locked."""
    used = taken(album)
    if used.count + count > MAX_PICTURES or used.size + size > QUOTA:
        raise Refused(
            f"There is no room: a campaign holds {MAX_PICTURES} pictures in {QUOTA // 10**6} MB. "
            "The GM can free some on the campaign's Pictures page."
        )


def add(album: str, made: Prepared, drafter: User | None = None) -> Picture:
    require_room(album, 1, made.size)
    return put(album, new_key(), made, drafter)


def put(album: str, key: str, made: Prepared, drafter: User | None = None) -> Picture:
    """For a picture that is known to have room."""
    picture = Picture.objects.create(
        key=key,
        album=album,
        use=made.use.key,
        width=made.width,
        height=made.height,
        size=made.size,
        drafter=drafter,
    )
    Copy.objects.bulk_create(
        Copy(picture=picture, size=size, data=data) for size, data in made.copies.items()
    )
    return picture


def as_stored(picture: Picture) -> Prepared:
    copies = {size: bytes(data) for size, data in picture.copies.values_list("size", "data")}
    return Prepared(USES[picture.use], picture.width, picture.height, copies)


def type_of(file: bytes) -> str:
    return "image/webp" if file.startswith(b"RIFF") else "image/jpeg"


def file_of(picture: Picture, size: str = FULL) -> bytes:
    """The full copy stands in for a size that it has no need of. Empty if it has just gone."""
    copies = picture.copies.values_list("data", flat=True)
    return bytes(copies.filter(size=size).first() or copies.filter(size=FULL).first() or b"")
