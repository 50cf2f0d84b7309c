"""Putting things into the stash, taking them out, and selling them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils import handout, starting_money, stores
from fftable.spoils.models import Lot
from fftable.web.writes import Notice, Refused
from rules.core import trading
from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.belongings import MAX_COIN, Ware
from rules.core.character.purse import so_many

_COUNT = Field("count", "How many", "number", (), 1, handout.MAX_AT_ONCE, "1")
_AMOUNT = Field("amount", "How much", "number", (), 1, MAX_COIN)


def _which(campaign: Campaign, counts: Mapping[str, int], *, priced: bool = False) -> Field:
    game = campaign.game
    wares = game.inventory.wares()
    choices = tuple(
        Choice(
            key,
            so_many(wares[key].name, count),
            f"{wares[key].resale:,} {game.COIN} each" if priced else "",
        )
        for key, count in counts.items()
        if key in wares
    )
    return Field("item", "Item", "pick", choices, unknown="That item is no longer there.")


def _sharers(access: TableAccess) -> list[Hero]:
    return [it.hero for it in access.party_members if not (it.ally or it.hero.sheet.lacks)]


def offers(access: TableAccess, lots: Sequence[Lot], coin: int) -> Iterator[Action]:
    """What any member can do to the stash itself."""
    campaign, heroes = access.campaign, _sharers(access)
    which = _which(campaign, {each.ware: each.count for each in lots}, priced=True)
    if which.choices:
        yield Action("sell", "Sell an item", fields=(which, _COUNT), button="Sell")
    wares = campaign.game.inventory.wares()
    if gone := [Choice(it.ware, so_many(it.name, it.count)) for it in lots if it.ware not in wares]:
        line = "These are switched off or deleted, so nobody can take or sell them."
        unsold = replace(which, choices=tuple(gone))
        yield Action("throw-away", "Throw away", lines=(line,), fields=(unsold,))
    if coin and heroes:
        few = f"It will not go round {len(heroes)} heroes." if coin < len(heroes) else ""
        closed = next(filter(None, map(stores.why_not_trade, heroes)), few)
        name = f"Share out the {campaign.game.COIN}"
        line = f"{coin // len(heroes):,} for each hero but the allies. The rest stays."
        yield Action("share", name, lines=(line,), closed=closed, button="Share it out")


def hero_offers(campaign: Campaign, hero: Hero, lots: Sequence[Lot], coin: int) -> list[Action]:
    held, money = hero.game.inventory.belongings(hero.character), campaign.game.COIN
    own = _which(campaign, held.items)
    stashed = _which(campaign, {each.ware: each.count for each in lots})
    taking, giving = stores.why_not_trade(hero), stores.why_not_give(hero)

    def action(key: str, name: str, closed: str, *fields: Field) -> Action:
        return Action(key, name, fields=fields, closed=closed)

    no_items = giving or ("" if own.choices else "The pack is empty.")
    no_coin = giving or ("" if held.coin > 0 else "The purse is empty.")
    no_loot = taking or ("" if stashed.choices else "The stash has no items.")
    no_fund = taking or ("" if coin else f"The stash has no {money}.")
    sold = _which(campaign, held.items, priced=True)
    return [
        action("take", "Take an item", no_loot, stashed, _COUNT),
        action("put", "Put in an item", no_items, own, _COUNT),
        action("take-coin", f"Take {money}", no_fund, _AMOUNT),
        action("put-coin", f"Put in {money}", no_coin, _AMOUNT),
        action("sell-own", "Sell own item", no_items, sold, _COUNT),
    ]


def perform(access: TableAccess, command: Command) -> Notice:
    campaign = access.campaign
    if command.action == "share":
        codes, coin = [each.code for each in _sharers(access)], stores.coin_in(campaign)
        amount = coin - coin % len(codes)
        stores.add_coin(campaign, -amount)
        shares = handout.share(campaign, codes, amount)
        return stores.tell(campaign, f"{access.membership} shares out the stash.", *shares)
    if command.action == "throw-away":
        lot = campaign.lots.get(ware=command.one("item"))
        lot.delete()
        what = so_many(lot.name, lot.count)
        return stores.tell(campaign, f"{access.membership} throws away {what} from the stash.")
    key, ware, count = _chosen(campaign, command)
    price, what = ware.resale * count, so_many(ware.name, count)
    stores.add_item(campaign, key, ware, -count)
    stores.add_coin(campaign, price)
    fetched = f"{price:,} {campaign.game.COIN}"
    return stores.tell(campaign, f"{access.membership} sells {what} from the stash for {fetched}.")


def _chosen(campaign: Campaign, command: Command) -> tuple[str, Ware, int]:
    key = command.one("item")
    return key, campaign.game.inventory.wares()[key], command.number("count")


def trade(campaign: Campaign, hero: Hero, command: Command) -> Notice:
    """One of `hero_offers`, for a hero who is locked."""
    if command.action == "sell-own":
        return _sell_own(campaign, hero, *_chosen(campaign, command))
    inward = 1 if command.action in ("take", "take-coin") else -1
    watched = inward < 0 and not command.by.gm
    if command.action in ("take-coin", "put-coin"):
        amount = command.number("amount")
        if watched:
            starting_money.note_gift(campaign, hero, amount)
        stores.add_coin(campaign, -inward * amount)
        stores.pay(hero, inward * amount)
        what = f"{amount:,} {campaign.game.COIN}"
    else:
        key, ware, count = _chosen(campaign, command)
        if watched:
            starting_money.note_gift(campaign, hero, ware.price * count)
        stores.hand(hero, key, inward * count)
        stores.add_item(campaign, key, ware, -inward * count)
        what = so_many(ware.name, count)
    words = f"takes {what} from" if inward > 0 else f"puts {what} in"
    return stores.tell(campaign, f"{hero} {words} the stash.")


def _sell_own(campaign: Campaign, hero: Hero, key: str, ware: Ware, count: int) -> Notice:
    price, what = ware.resale * count, so_many(ware.name, count)
    stores.hand(hero, key, -count)
    stores.pay(hero, price)
    return stores.tell(campaign, f"{hero} sells {what} for {price:,} {campaign.game.COIN}.")


def bequeath(campaign: Campaign, hero: Hero, kept: int) -> list[str]:
    """Move what a hero has into the stash, but for `kept`'s worth. Returns each thing in words.

    The dearest things go first, and money last.
    """
    if reason := stores.why_not_give(hero):
        raise Refused(reason)
    held, wares = hero.game.inventory.belongings(hero.character), hero.game.inventory.wares()
    spare, things = trading.worth(hero.game, hero.character) - kept, []
    for key in sorted(held.items, key=lambda it: -wares[it].price):
        price = wares[key].price
        if count := min(held.items[key], max(spare, 0) // price) if price else held.items[key]:
            stores.hand(hero, key, -count)
            stores.add_item(campaign, key, wares[key], count)
            things.append(so_many(wares[key].name, count))
            spare -= count * price
    if (coin := min(held.coin, spare)) > 0:
        stores.pay(hero, -coin)
        stores.add_coin(campaign, coin)
        things.append(f"{coin:,} {hero.game.COIN}")
    return things
