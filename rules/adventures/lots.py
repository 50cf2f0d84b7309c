"""Wares, chests and finds as one viewer knows them."""

from dataclasses import dataclass

from rules.core.character.sheet import Card


@dataclass(frozen=True, slots=True)
class Lot:
    """A ware on a shelf or in a chest. `left` is None for one that never runs out."""

    key: str
    card: Card
    left: int | None
    price: int | None = None
    gear: bool = False


@dataclass(frozen=True, slots=True)
class ChestView:
    open: bool
    coin: int = 0
    key_items: tuple[str, ...] = ()
    wares: tuple[Lot, ...] = ()


@dataclass(frozen=True, slots=True)
class FindView:
    """It has a `lot` once it is named. Until then only the GM has the `truth`."""

    key: str
    guise: str
    depth: int
    lot: Lot | None = None
    cursed: bool = False
    truth: str = ""


@dataclass(frozen=True, slots=True)
class Opinion:
    """What a hero takes a chest's trap to be. One that is `sure` cannot be wrong."""

    hero: str
    trap: str
    sure: bool


@dataclass(frozen=True, slots=True)
class MazeChestView:
    """`verdict` is what the party can tell of its trap, and only the GM has the `truth`.

    `sprung` names the trap that has gone off.
    """

    contents: ChestView
    opinions: tuple[Opinion, ...]
    verdict: str
    warning: str
    sprung: str
    truth: str

    @property
    def open(self) -> bool:
        return self.contents.open
