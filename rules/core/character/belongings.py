"""Money and items changing hands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from rules.core.actions import Refusal
from rules.core.character import purse
from rules.core.character.stored import Character
from rules.dice import Wanted

if TYPE_CHECKING:
    from rules.core.game import Game

MAX_COIN = 9_999_999
EVERYONE = 99

Fallen: TypeAlias = Literal["", "down", "dead"]


@dataclass(frozen=True, slots=True)
class Ware:
    """`entry` is the item's id in the content, and `resale` what selling it fetches."""

    entry: str
    name: str
    shelf: str
    price: int
    resale: int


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


def bounty_for(level: int, rate: int, *, boss: bool) -> int:
    """A house ruling. `rate` is about a twentieth of what a level adds to a new hero's purse."""
    return rate * (level + 2) * (3 if boss else 1)


def paid(game: Game, character: Character, amount: int) -> Character | Refusal:
    """The character with `amount` more in the purse, or less if it is negative."""
    coin = game.inventory.belongings(character).coin
    if amount < 0 and coin + amount < 0:
        return Refusal(f"{character.called} has {max(coin, 0):,} {game.COIN}, not {-amount:,}.")
    if amount > 0 and coin + amount > MAX_COIN:
        return Refusal(f"{character.called}'s purse holds {MAX_COIN:,} {game.COIN} at most.")
    return game.inventory.with_coin(character, amount)


def handed(game: Game, character: Character, key: str, count: int) -> Character | Refusal:
    """The character with `count` more of a ware, or fewer if it is negative, and the same purse."""
    before, name = game.inventory.belongings(character), game.inventory.wares()[key].name
    if (held := before.items.get(key, 0)) < -count:
        return Refusal(f"{character.called} has {held:,} × {name}, not {-count:,}.")
    after = character
    for _ in range(abs(count)):
        result = game.inventory.with_item(after, key, gained=count > 0)
        if isinstance(result, Refusal):
            return Refusal(f"{character.called} cannot take {name}. {result.reason}")
        after = result
    after = purse.given(game.inventory.account(character), game.inventory.account(after))
    known = {each.message for each in game.sheet(character).problems}
    if new := [each.message for each in game.sheet(after).problems if each.message not in known]:
        verb = "take" if count > 0 else "give up"
        return Refusal(f"{character.called} cannot {verb} {name}. {new[0]}")
    return after
