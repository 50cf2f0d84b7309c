"""Long work on the database that holds up nobody. SQLite has one write lock for all tables."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

# What takes a few milliseconds to write.
_ROWS, _CHARACTERS = 80, 250_000


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    start = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(start)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def briefly() -> Iterator[None]:
    """One of many transactions, followed by a pause twice as long.

    A writer that waits for SQLite's lock only tries again now and then, and must find it free.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    time.sleep(2 * (time.monotonic() - began))


def batches(rows: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Each is as much as one transaction should write."""
    batch: list[T] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += characters(row)
        if len(batch) == _ROWS or size >= _CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
