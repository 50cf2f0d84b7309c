"""Pixels as the WebP files that are served."""

import pyvips

from fftable.pictures.uses import FULL, SMALLER, Use

_QUALITIES = (84, 70, 50)
# Lossy compression would smear a sprite.
_SPRITE = 128


def copies(image: pyvips.Image, use: Use) -> dict[str, bytes]:
    """By the name of their size. A size that would be no smaller than the full one is left out."""
    sides = {name: side for name, side in SMALLER.items() if side < max(image.width, image.height)}
    smaller = {
        name: _webp(image.thumbnail_image(side, height=side), _QUALITIES[0])
        for name, side in sides.items()
    }
    return smaller | {FULL: _within(image, use.most_bytes)}


def _within(image: pyvips.Image, most_bytes: int) -> bytes:
    """It gives up quality first, and then size."""
    for quality in _QUALITIES:
        if len(data := _webp(image, quality)) <= most_bytes:
            return data
    side = max(image.width, image.height) * 2 // 3
    return _within(image.thumbnail_image(side, height=side), most_bytes)


def _webp(image: pyvips.Image, quality: int) -> bytes:
    sprite = max(image.width, image.height) <= _SPRITE
    data: bytes = image.webpsave_buffer(Q=quality, lossless=sprite, effort=2, keep="none")
    return data
