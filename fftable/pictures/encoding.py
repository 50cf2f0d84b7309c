"""Pixels as the files that are served."""

from collections.abc import Sequence
from functools import cache
from math import floor

import pyvips

from fftable.pictures.uses import FULL, SMALLER, Use

_QUALITIES = (84, 70, 50)
# Lossy compression would smear a sprite.
_SPRITE = 128
# A masked picture is made again whenever more of it is revealed.
_MASKED_SIDE = 2560
# In pixels: the side of a JPEG's block, and how far shrinking carries a colour.
_BLOCK, _SMEAR = 8, 6
# A map's picture with no side this long was kept at its own size.
_MAY_BE_SHRUNK = 3400


def copies(image: pyvips.Image, use: Use) -> dict[str, bytes]:
    """By the name of their size. A size that would be no smaller than the full one is left out."""
    sides = {name: side for name, side in SMALLER.items() if side < max(image.width, image.height)}
    smaller = {
        name: _webp(image.thumbnail_image(side, height=side), _QUALITIES[0])
        for name, side in sides.items()
    }
    full = _within(image, use.most_bytes) if use.most_bytes else _in_blocks(image)
    return smaller | {FULL: full}


def masked(data: bytes, shown: Sequence[Sequence[bool]], at: Sequence[float]) -> bytes:
    """Every block that anything hidden has touched is blanked, before it can be smeared further."""
    image = pyvips.Image.new_from_buffer(data, "")
    left, top, right, bottom = at
    smear = _SMEAR if max(image.width, image.height) >= _MAY_BE_SHRUNK else 0
    columns = _squares_under(image.width, left, right, smear)
    rows = _squares_under(image.height, top, bottom, smear)

    @cache
    def is_shown(across: range, down: range) -> bool:
        xs, ys = _on_map(across, len(shown[0])), _on_map(down, len(shown))
        return bool(xs and ys) and all(shown[y][x] for y in ys for x in xs)

    blocks = bytes(is_shown(across, down) for down in rows for across in columns)
    mask = pyvips.Image.new_from_memory(blocks, len(columns), len(rows), 1, "uchar")
    blanked = mask.zoom(_BLOCK, _BLOCK).crop(0, 0, image.width, image.height).ifthenelse(image, 0)
    return _webp(blanked.thumbnail_image(_MASKED_SIDE, size="down"), _QUALITIES[1])


def _squares_under(pixels: int, start: float, end: float, smear: int) -> list[range]:
    """For each block along one side. Some may be off the map."""

    def square(pixel: int) -> int:
        return floor(start + (min(max(pixel, 0), pixels - 1) + 0.5) * (end - start) / pixels)

    firsts = range(0, pixels, _BLOCK)
    return [range(square(it - smear), square(it + _BLOCK - 1 + smear) + 1) for it in firsts]


def _on_map(squares: range, side: int) -> range:
    return squares if squares.start >= 0 and squares.stop <= side else range(0)


def _in_blocks(image: pyvips.Image) -> bytes:
    """In a JPEG with full colour and a fixed quality, no block depends on any other."""
    data: bytes = image.jpegsave_buffer(
        Q=80, subsample_mode="off", optimize_coding=True, keep="none"
    )
    return data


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
