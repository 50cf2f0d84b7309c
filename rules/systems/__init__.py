"""The registry of games. A game's package is imported only when it is first asked for."""

import tomllib
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from rules.core.content.packs import NO_PACK, Pack
from rules.core.game import Game
from rules.core.glossary import Glossary
from rules.core.words import as_id, listed
from rules.errors import Unreadable

KEYS = ("ffd20", "destiny", "wizardry", "ffviii")


def game(key: str, pack: Pack = NO_PACK) -> Game:
    if as_id(key) not in KEYS:
        raise Unreadable(f"There is no game “{key[:40]}” here. Use {listed(KEYS, 'or')}.")
    return _load(as_id(key), pack)


def games() -> tuple[Game, ...]:
    return tuple(game(key) for key in KEYS)


def glossary(key: str) -> Glossary:
    found: Glossary = import_module(f"{__name__}.{key}.glossary").GLOSSARY
    return found


@cache
def hints(key: str) -> dict[str, list[str]]:
    """For a first battle, by role: `player` and `gm`. A maze has `maze-player` and `maze-gm`."""
    return tomllib.loads((Path(__file__).parent / key / "hints.toml").read_text(encoding="utf-8"))


# Saves about 35 ms of checking and describing content for each request.
@lru_cache(maxsize=32)
def _load(key: str, pack: Pack) -> Game:
    loaded: Game = import_module(f"{__name__}.{key}").load(pack)
    return loaded
