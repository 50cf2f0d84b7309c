"""Doing a write's slow work before its lock is taken."""

from collections.abc import Callable
from typing import TypeVar

from fftable.web.writes import Refused
from rules.errors import Unreadable

T = TypeVar("T")


def beforehand(work: Callable[[], T]) -> Callable[[], T]:
    """Does the work now. Ask for its result inside `attempt`, where a refusal is raised too.

    So a form that is sent twice is still not refused for what it did the first time.
    """
    try:
        result = work()
    except (Refused, Unreadable) as error:
        refusal = error

        def refuse() -> T:
            raise refusal

        return refuse
    return lambda: result
