"""Faults in a campaign file, each told with its entry and field, and what a file may refer to."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from fftable.web.writes import Refused
from rules.core.faults import FileFault, message_of
from rules.core.game import Game
from rules.core.words import as_line
from rules.errors import Unreadable

M = TypeVar("M", bound=BaseModel)

_PLAINER = {"extra_forbidden": "there is no such field", "missing": "it is missing"}
# Listing more, only to tell the first, would take too much memory.
_MOST_FAULTS = 10_000


def fault(place: str, message: str) -> Unreadable:
    """`place` is a path such as `heroes.2.seat`. Places in a list count from 1."""
    return Unreadable(f"In {place}: {message.rstrip('.')}.")


def validated(model: type[M], raw: object, place: str = "") -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    steps = (str(it + 1) if isinstance(it, int) else as_line(it)[:40] for it in first["loc"])
    message = _PLAINER.get(first["type"], message_of(first))
    raise fault(".".join(filter(None, (place, *steps))) or "the file", message)


@contextmanager
def tried(place: str) -> Iterator[None]:
    """Whatever a game trips over here, it would otherwise trip over at the table."""
    try:
        yield
    except FileFault as error:
        raise fault(place, error.detail) from None
    except (Unreadable, Refused) as error:
        raise fault(place, str(error)) from None
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            raise fault(place, f"it has at least {error.error_count():,} faults") from None
        first = error.errors(include_input=False)[0]
        path = ".".join(as_line(str(each))[:40] for each in first["loc"])
        raise fault(place, f"{path or 'as a whole'}: {first['msg'][:200]}") from None
    except Exception as error:
        raise fault(place, "its parts do not fit together, so the game cannot use it") from error


def require(place: str, key: object, known: Collection[object], noun: str) -> None:
    """An empty key refers to nothing, and passes."""
    if key and key not in known:
        raise fault(place, f"there is no {noun} “{as_line(str(key))[:40]}”")


def require_distinct(place: str, field: str, keys: Iterable[Hashable]) -> None:
    seen = set()
    for number, key in enumerate(keys, 1):
        if key in seen:
            raise fault(f"{place}.{number}.{field}", "an earlier entry has the same")
        seen.add(key)


class Known:
    """The ids that a game has, with a campaign's own content."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def monsters(self) -> set[str]:
        return {each.entry.id for each in self.game.content()["monsters"]}

    @cached_property
    def encounters(self) -> set[str]:
        return {each.id for each in self.game.encounters()}

    @cached_property
    def wares(self) -> set[str]:
        return set(self.game.inventory.wares())
