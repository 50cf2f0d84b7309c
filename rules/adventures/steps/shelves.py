"""What a shop has for sale, and what it asks and offers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.adventures.moment import Moment, Play
from rules.adventures.schema.steps import Shop
from rules.adventures.state import Till
from rules.core.character.belongings import Ware

# A market's wares cost up to so many average chests of the party's level.
_DEAREST = 4
# Of each shelf it has so many: the dearest gear, and the cheapest of the rest.
_GEAR, _SUPPLIES = 12, 24


class Shelved(NamedTuple):
    """`left` is None for one that never runs out."""

    name: str
    left: int | None
    price: int


def till_of(at: Moment) -> Till:
    return at.state.tills.get(at.state.step, Till())


def book(play: Play, coin: int, key: str = "", count: int = 0) -> None:
    """The step's till gains so much money, and so many of a ware."""
    till = till_of(play)
    wares = till.wares | {key: till.wares.get(key, 0) + count} if key else till.wares
    play.set(tills=play.state.tills | {play.state.step: Till(wares, till.coin + coin)})


def purse_of(at: Moment, step: Shop) -> int | None:
    return None if step.purse is None else step.purse + till_of(at).coin


def _range(at: Moment) -> Iterator[str]:
    rules, by_shelf = at.game.adventuring, defaultdict[str, list[str]](list)
    most = rules.hoard(at.party.level) * _DEAREST
    for key, ware in sorted(at.game.inventory.wares().items(), key=lambda it: it[1].price):
        if ware.stocked and ware.price <= most:
            by_shelf[ware.shelf].append(key)
    for keys in by_shelf.values():
        yield from keys[::-1][:_GEAR] if rules.is_gear(keys[-1]) else keys[:_SUPPLIES]


def asked(step: Shop, ware: Ware) -> int:
    return max(ware.price * step.prices // 100, 1)


def shelves(at: Moment, step: Shop) -> dict[str, Shelved]:
    """Its stock, a market's range, and what the party has sold here."""
    moved, marks, wares = till_of(at).wares, at.marks, at.game.inventory.wares()
    own = {each.item: each for each in step.stock if each.holds(marks)}
    counts = {key: each.count for key, each in own.items()}
    counts |= {key: None for key in (_range(at) if step.market else ()) if key not in own}
    counts |= {k: 0 for k, count in moved.items() if count > 0 and k not in counts and k in wares}
    prices = {key: each.price for key, each in own.items() if each.price is not None}
    return {
        key: Shelved(
            wares[key].name,
            count if count is None else count + moved.get(key, 0),
            prices.get(key, asked(step, wares[key])),
        )
        for key, count in counts.items()
    }
