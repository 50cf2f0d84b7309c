"""Files named on the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rules.errors import Unreadable

BREAKS_RULES = 1

T = TypeVar("T")


def from_file(path: Path, most: int, read: Callable[[bytes], T]) -> T:
    """`read` gets one byte more than `most` at the most, so that it can refuse a long file."""
    try:
        with path.open("rb") as file:
            return read(file.read(most + 1))
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None
