"""A hero's uploaded portrait, which is the one picture in the album of its code."""

from fftable.characters.models import Hero
from fftable.pictures import albums, carrying
from fftable.pictures.preparing import Prepared
from fftable.pictures.uses import PORTRAIT
from rules.errors import Unreadable


def change(hero: Hero, made: Prepared | None) -> None:
    """Call this with the hero locked. With no picture, the portrait is removed."""
    if not (made or hero.portrait):
        return
    albums.of(hero.code).delete()
    hero.portrait = albums.add(hero.code, made).key if made else ""
    hero.save(update_fields=["portrait"])


def copy_of(hero: Hero) -> Prepared | None:
    found = albums.of(hero.code).first()
    return albums.as_stored(found) if found else None


def written(hero: Hero) -> str:
    found = albums.of(hero.code).first()
    return carrying.written(found) if found else ""


def read(text: str) -> Prepared | None:
    try:
        return carrying.read(text, PORTRAIT) if text else None
    except Unreadable as error:
        raise Unreadable(f"Its portrait cannot be used. {error}") from None
