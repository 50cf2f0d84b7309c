"""The addresses of figures and backdrops. Each holds the drawings' version, and never expires."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from fftable.web.pictures import picture_url
from rules.art import Figure, gallery, layers, masonry, tints
from rules.art.corridors import Corridor
from rules.art.looks import Look
from rules.core.pictures import is_picture

_for_good = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)


def _versioned(address: str) -> str:
    return f"{address}?v={gallery.version()}"


def figure_url(figure: Figure) -> str:
    """A picture's address is not remembered, since a TV's holds its secret."""
    return picture_url(figure.picture, "medium") if figure.picture else _drawn_url(figure)


@lru_cache(maxsize=1024)
def _drawn_url(figure: Figure) -> str:
    if Look.read(figure.layers):
        return _versioned(reverse("hero-figure", args=[figure.layers]))
    if tints.can_tint(figure.drawing, figure.tint):
        return _versioned(reverse("tinted-figure", args=[figure.tint, figure.drawing]))
    return _versioned(static(f"art/{gallery.file_of('monsters', figure.drawing)}"))


def backdrop_url(name: str) -> str:
    if is_picture(name):
        return picture_url(name, "full")
    if Corridor.read(name):
        return _versioned(reverse("corridor", args=[name]))
    known = name if name in gallery.names("backdrops") else gallery.USUAL_BACKDROP
    return _versioned(static(f"art/backdrops/{known}.svg"))


@require_safe
@gzip_page
@_for_good
def hero_figure(request: HttpRequest, parts: str) -> HttpResponse:
    if not (look := Look.read(parts)):
        raise Http404
    return HttpResponse(layers.drawn(look), "image/svg+xml")


@require_safe
@gzip_page
@_for_good
def tinted_figure(request: HttpRequest, tint: str, drawing: str) -> HttpResponse:
    if not tints.can_tint(drawing, tint):
        raise Http404
    return HttpResponse(tints.tinted(drawing, tint), "image/svg+xml")


@require_safe
@gzip_page
@_for_good
def corridor(request: HttpRequest, name: str) -> HttpResponse:
    if not (found := Corridor.read(name)):
        raise Http404
    return HttpResponse(found.drawn(), "image/svg+xml")


@require_safe
@gzip_page
@_for_good
def maze_pieces(request: HttpRequest, look: str) -> HttpResponse:
    if look not in masonry.looks():
        raise Http404
    return HttpResponse(masonry.sheet(look), "image/svg+xml")


def pieces_url(look: str) -> str:
    return _versioned(reverse("maze-pieces", args=[look]))


def tile_url(name: str) -> str:
    return f"{_versioned(static('art/ground.svg'))}#{name}"
