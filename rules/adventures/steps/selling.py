"""Selling to a shop, from heroes' packs, the stash and the party's finds, several at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.adventures import events, gear, goods
from rules.adventures.maze import finds
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.steps import Shop
from rules.adventures.steps.shelves import asked, book, purse_of, shelves
from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.words import listed

SELL, SELL_SPARES = KEYS = ("sell", "sell-spares")
_STASH, _FINDS = "The stash", "Finds"
# An unknown find fetches one part in so many of an average chest at its depth.
_PITTANCE = 12


class Sale(NamedTuple):
    """It is a `hero`'s, or a `find`, or else the stash's. An unknown find has no `ware`."""

    ware: str
    name: str
    price: int
    note: str = ""
    hero: str = ""
    find: str = ""
    in_use: bool = False


def _sales(at: Moment, step: Shop, heroes: list[str]) -> dict[str, Sale]:
    """By the values of their choices. What is the first hero's own goes by its key alone."""
    wares, stock, rules = at.game.inventory.wares(), shelves(at, step), at.game.adventuring

    def sale(key: str, note: str = "", hero: str = "") -> Sale:
        """For never more than the shop would ask."""
        most = stock[key].price if key in stock else asked(step, wares[key])
        return Sale(key, wares[key].name, min(wares[key].resale, most), note, hero)

    sales = {}
    for key, it in finds.held(at).items():
        pittance = Sale("", finds.called(at, it), rules.hoard(it.depth) // _PITTANCE, "Unknown")
        sales[f"find/{key}"] = (sale(it.item) if it.named else pittance)._replace(find=key)
    sales |= {f"stash/{k}": sale(k, f"Has {n}") for k, n in at.party.stash.items() if k in wares}
    for hero in heroes:
        using = rules.in_use(at.party.heroes[hero])
        for key, count in (each for each in at.belongings(hero).items.items() if each[1]):
            worn = key in using and count == 1
            own = sale(key, "In use" if worn else f"Has {count}", hero)._replace(in_use=worn)
            sales[key if hero == heroes[0] else f"{hero}/{key}"] = own
    return sales


def _why_not(at: Moment, step: Shop, price: int) -> str:
    purse = purse_of(at, step)
    short = purse is not None and purse < price
    return f"The keeper has only {at.money(purse or 0)}." if short else ""


def _is_spare(at: Moment, sale: Sale) -> bool:
    """Gear that is not in use, and that would be a step down for anyone who put it on."""
    if not sale.ware or sale.in_use or not at.game.adventuring.is_gear(sale.ware):
        return False
    using = at.game.adventuring.in_use
    takers = (
        it
        for hero, it in gear.takers(at, sale.ware)
        if sale.ware not in using(at.party.heroes[hero])
    )
    return all(each.step_down for each in takers)


def spares(at: Moment, step: Shop, heroes: list[str]) -> list[Sale]:
    """Those that a market can pay for."""
    found: list[Sale] = []
    for sale in _sales(at, step, heroes).values() if step.market else ():
        total = sum(each.price for each in (*found, sale))
        found += [sale] if _is_spare(at, sale) and not _why_not(at, step, total) else []
    return found


def actions(at: Moment, step: Shop, heroes: list[str]) -> Iterator[Action]:
    if spare := spares(at, step, heroes):
        total, names = sum(it.price for it in spare), listed(it.name for it in spare)
        yield Action(SELL_SPARES, "Sell what nobody needs", tags=(at.money(total),), lines=(names,))
    choices = tuple(
        Choice(
            value,
            f"{it.name}, {at.money(it.price)}",
            it.note,
            _why_not(at, step, it.price),
            heading=at.party.name(it.hero) if it.hero else _FINDS if it.find else _STASH,
        )
        for value, it in _sales(at, step, heroes).items()
    )
    if choices:
        gone = "There is none of that here."
        which = Field("item", "What to sell", "pick", choices, most=len(choices), unknown=gone)
        yield Action(SELL, "Sell", fields=(which,), button="Sell what is ticked", timeless=True)


def apply(play: Play, step: Shop, command: Command, heroes: list[str]) -> Refusal | None:
    """What is nobody's own is paid for to the whole party."""
    sales = _sales(play, step, heroes)
    chosen = (
        [sales[each] for each in command.many("item")]
        if command.action == SELL
        else spares(play, step, heroes)
    )
    if reason := _why_not(play, step, sum(each.price for each in chosen)):
        return Refusal(reason)
    for each in chosen:
        if refusal := _sell(play, each):
            return refusal
    goods.share(play, sum(each.price for each in chosen if not each.hero), quietly=True)
    return None


def _sell(play: Play, sale: Sale) -> Refusal | None:
    """An unknown find is not put on show, as that would name it."""
    if hero := sale.hero:
        if refusal := goods.hand(play, hero, sale.ware, -1) or goods.pay(play, hero, sale.price):
            return refusal
    elif sale.find:
        finds.remove(play, sale.find)
    else:
        goods.stash(play, sale.ware, -1, quietly=True)
    book(play, -sale.price, sale.ware, 1)
    name = play.party.name(hero) if hero else "The party"
    thing = sale.name if sale.ware else sale.name[:1].lower() + sale.name[1:]
    play.record(events.Traded(hero, name, thing, -1, sale.price, play.game.COIN))
    return None
