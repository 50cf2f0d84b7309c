"""A column for long text that repeats itself."""

import zlib
from typing import TYPE_CHECKING

from django.db import models

if TYPE_CHECKING:
    _Base = models.Field[str, str]
else:
    _Base = models.Field


class PackedText(_Base):
    """Text to Python, and zlib's output to the database."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: str) -> bytes:
        return zlib.compress(value.encode(), 3)

    def from_db_value(self, value: bytes, *_: object) -> str:
        return zlib.decompress(value).decode()
