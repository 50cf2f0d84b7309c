"""The registry of games. A game's package is imported only when it is first asked for."""

from functools import lru_cache
from importlib import import_module
from typing import cast

from rules.core.content.packs import NO_PACK, Pack
from rules.core.furnished import furnished
from rules.core.game import Game
from rules.core.words import as_id, listed
from rules.errors import Unreadable

KEYS = ("ffd20", "destiny", "wizardry", "ffviii")


def game(key: str, pack: Pack = NO_PACK) -> Game:
    if as_id(key) not in KEYS:
        raise Unreadable(f"There is no game “{key[:40]}” here. Use {listed(KEYS, 'or')}.")
    return _load(as_id(key), pack)


def games() -> tuple[Game, ...]:
    return tuple(game(key) for key in KEYS)


@lru_cache(maxsize=32)
def _load(key: str, pack: Pack) -> Game:
    """Reading a game's content takes far longer than any request."""
    package = import_module(f"{__name__}.{key}")
    if hasattr(package, "load"):
        return cast("Game", package.load(pack))
    return furnished(cast("Game", package), pack)
