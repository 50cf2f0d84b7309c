"""What a hero owns, and what can change hands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.core.character.stored import Character
from rules.dice import Wanted

MAX_COIN = 9_999_999
EVERYONE = 99

Fallen: TypeAlias = Literal["", "down", "dead"]


@dataclass(frozen=True, slots=True)
class Ware:
    """`entry` is the item's id in the content, and `resale` what selling it fetches.

    One that is not `stocked` can be found, but is in no catalogue.
    """

    entry: str
    name: str
    shelf: str
    price: int
    resale: int
    stocked: bool = True


@dataclass(frozen=True, slots=True)
class Belongings:
    """`items` counts what is not used up, by the keys of the game's `wares`."""

    coin: int
    items: Mapping[str, int]
    fallen: Fallen = ""


@dataclass(frozen=True, slots=True)
class Remedy:
    """An item or spell for up to `most` heroes. `spent` is its owner, once it is paid for.

    `dice` is what is rolled for each hero.
    """

    key: str
    name: str
    note: str
    spent: Character
    most: int = 1
    dice: tuple[Wanted, ...] = ()
