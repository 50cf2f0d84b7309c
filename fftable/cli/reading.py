"""Files named on the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rules import systems
from rules.core.content.packs import NO_PACK, Pack
from rules.core.game import Game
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


def pack_from(path: Path | None, system: str) -> Pack:
    if path is None:
        return NO_PACK
    from rules.files import packs
    from rules.homemade import pieces

    def read(data: bytes) -> Pack:
        found = [each for each in packs.read_pack(data, system) if each.on]
        return pieces.checked(system, found, found)

    return from_file(path, packs.MAX_WITH_PICTURES, read)


def game_from(system: str, pack: Path | None) -> Game:
    key = systems.game(system).KEY
    return systems.game(key, pack_from(pack, key))
