"""The addresses of figures and backdrops. Each holds the drawings' version, and never expires."""

from functools import lru_cache

from django.templatetags.static import static

from rules.art import Figure, gallery


def _drawing_url(file: str) -> str:
    return f"{static(f'art/{file}')}?v={gallery.version()}"


@lru_cache(maxsize=1024)
def figure_url(figure: Figure) -> str:
    return _drawing_url(gallery.file_of("monsters", figure.drawing))


def backdrop_url(name: str) -> str:
    known = name if name in gallery.names("backdrops") else gallery.USUAL_BACKDROP
    return _drawing_url(f"backdrops/{known}.svg")
