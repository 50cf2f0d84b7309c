"""The registry of games. A game's package is imported only when it is first asked for."""

from functools import cache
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
    return furnished(_load(as_id(key)), pack)


def games() -> tuple[Game, ...]:
    return tuple(_load(key) for key in KEYS)


@cache
def _load(key: str) -> Game:
    return cast("Game", import_module(f"{__name__}.{key}"))
