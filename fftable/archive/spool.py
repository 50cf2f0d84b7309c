"""A long list that waits in a temporary file, so that only one of its items is in memory."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")

_IN_MEMORY = 1_000_000


class Spool(Generic[T]):
    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        sizes = map(self._file.write, map(pickle.dumps, items))
        self._starts = array("Q", accumulate(sizes, initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    @property
    def size(self) -> int:
        """In bytes, which for long strings is about their length."""
        return self._starts[-1]

    def __getitem__(self, at: int) -> T:
        self._file.seek(self._starts[range(len(self))[at]])
        item: T = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[T]:
        return (self[at] for at in range(len(self)))
