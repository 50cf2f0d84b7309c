"""The address of an uploaded picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.urls import reverse

# An address never names another picture.
KEPT = "private, max-age=31536000, immutable"

_display: ContextVar[str] = ContextVar("display", default="")


def picture_url(key: str, size: str) -> str:
    if secret := _display.get():
        return reverse("display-picture", args=[secret, key, size])
    return reverse("picture", args=[key, size])


def map_picture_url(code: str, name: str) -> str:
    """Of the picture under the battle at the table with this code."""
    if secret := _display.get():
        return reverse("display-map-picture", args=[secret, name])
    return reverse("map-picture", args=[code, name])


@contextmanager
def on_display(secret: str) -> Iterator[None]:
    """A TV is not signed in, so the pictures that are drawn inside this go by its link."""
    before = _display.set(secret)
    try:
        yield
    finally:
        _display.reset(before)
