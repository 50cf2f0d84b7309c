"""The addresses of figures and backdrops. Each holds the drawings' version, and never expires."""

from functools import lru_cache

from django.templatetags.static import static

from fftable.web.pictures import picture_url
from rules.art import Figure, gallery
from rules.core.pictures import is_picture


def _drawing_url(file: str) -> str:
    return f"{static(f'art/{file}')}?v={gallery.version()}"


def figure_url(figure: Figure) -> str:
    """A picture's address is not remembered, since a TV's holds its secret."""
    return picture_url(figure.picture, "medium") if figure.picture else _drawn_url(figure)


@lru_cache(maxsize=1024)
def _drawn_url(figure: Figure) -> str:
    return _drawing_url(gallery.file_of("monsters", figure.drawing))


def backdrop_url(name: str) -> str:
    if is_picture(name):
        return picture_url(name, "full")
    known = name if name in gallery.names("backdrops") else gallery.USUAL_BACKDROP
    return _drawing_url(f"backdrops/{known}.svg")
