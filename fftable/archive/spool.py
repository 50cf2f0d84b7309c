"""A long list that waits in a temporary file, so that only one of its items is in memory."""

import pickle
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")

_IN_MEMORY = 1_000_000


class Spool(Generic[T]):
    """Go through it as often as you like, but not twice at once."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._length = sum(1 for _ in map(self._file.write, map(pickle.dumps, items)))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(len(self)))
