"""Recolouring a monster's drawing."""

from collections import Counter
from functools import cache

from rules.art import gallery
from rules.art.palette import PALETTE, repainted

_ROWS = {
    **{name: name for name in ("red", "orange", "gold", "green", "teal", "blue", "violet", "pink")},
    "brown": "brown",
    "white": "bone",
    "grey": "steel",
    "black": "night",
}
TINTS = tuple(_ROWS)


def can_tint(drawing: str, tint: str) -> bool:
    return tint in TINTS and drawing in gallery.names("monsters")


def tinted(drawing: str, tint: str) -> str:
    """Its main colour changes places with the tint, so that no two parts run together."""
    main, new = _main_row(drawing), _ROWS[tint]
    svg = gallery.text_of(gallery.file_of("monsters", drawing))
    return repainted(svg, {main: PALETTE[new], new: PALETTE[main]})


@cache
def _main_row(drawing: str) -> str:
    """The row of the palette that it uses most often."""
    svg = gallery.text_of(gallery.file_of("monsters", drawing))
    uses = Counter({name: sum(map(svg.count, ramp)) for name, ramp in PALETTE.items()})
    return uses.most_common(1)[0][0]
