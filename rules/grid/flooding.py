"""All that can be reached from somewhere, a step at a time."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def flood(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """How many steps away each place is, the nearest first."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for each in queue:
        for beyond in onward(each):
            if beyond not in found:
                found[beyond] = found[each] + 1
                queue.append(beyond)
    return found
