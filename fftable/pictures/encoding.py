"""Pixels as the WebP files that are served."""

from collections.abc import Sequence
from math import floor

import pyvips

from fftable.pictures.uses import FULL, SMALLER, Use

_QUALITIES = (84, 70, 50)
# Lossy compression would smear a sprite.
_SPRITE = 128
# A masked picture is made again whenever more of it is revealed.
_MASKED_SIDE = 2560


def copies(image: pyvips.Image, use: Use) -> dict[str, bytes]:
    """By the name of their size. A size that would be no smaller than the full one is left out."""
    sides = {name: side for name, side in SMALLER.items() if side < max(image.width, image.height)}
    smaller = {
        name: _webp(image.thumbnail_image(side, height=side), _QUALITIES[0])
        for name, side in sides.items()
    }
    return smaller | {FULL: _within(image, use.most_bytes)}


def masked(data: bytes, shown: Sequence[Sequence[bool]], at: Sequence[float]) -> bytes:
    """What is hidden is blanked first, so that no resizing or compression can smear it."""
    image = pyvips.Image.new_from_buffer(data, "")
    left, top, right, bottom = at
    columns = _squares_under(image.width, left, right, len(shown[0]))
    rows = _squares_under(image.height, top, bottom, len(shown))
    lines = [bytes(row[x] if x >= 0 else 0 for x in columns) for row in shown]
    pixels = b"".join(lines[y] if y >= 0 else bytes(image.width) for y in rows)
    mask = pyvips.Image.new_from_memory(pixels, image.width, image.height, 1, "uchar")
    blanked = mask.ifthenelse(image, 0)
    return _webp(blanked.thumbnail_image(_MASKED_SIDE, size="down"), _QUALITIES[1])


def _squares_under(pixels: int, start: float, end: float, squares: int) -> list[int]:
    """For each pixel along one side, its square, or -1 if it is off the map."""
    found = (floor(start + (at + 0.5) * (end - start) / pixels) for at in range(pixels))
    return [each if 0 <= each < squares else -1 for each in found]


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
