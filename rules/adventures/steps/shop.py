"""A shop: buying, selling, equipping and having finds named."""

from collections.abc import Iterator

from rules.adventures import events, gear, goods
from rules.adventures.maze import finds
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Loss
from rules.adventures.schema.steps import Shop
from rules.adventures.state import Found
from rules.adventures.steps import selling
from rules.adventures.steps.buying import BUY, BUY_AND_EQUIP, purchase, upgrades
from rules.adventures.steps.rules import Result, StepRules
from rules.adventures.steps.shelves import Shelved, book, purse_of, shelves
from rules.adventures.views import Option, ShopView
from rules.core import trading
from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer

IDENTIFY, LEAVE, OUTFIT = "identify", "leave", "outfit"
ALL = "all"


def own_heroes(at: Moment, hero: str, viewer: Viewer) -> list[str]:
    """That one, and then its player's others."""
    return [hero, *(it for it in at.party.members if it in viewer.heroes and it != hero)]


def funds(at: Moment, heroes: list[str]) -> dict[str, int]:
    """What each can put toward the first one's purchase. The others keep their starting money."""
    spare = {it: trading.gained(at.game, at.party.heroes[it]) for it in heroes[1:]}
    purses = {hero: max(at.belongings(hero).coin, 0) for hero in heroes}
    return {hero: min(coin, spare.get(hero, coin)) for hero, coin in purses.items()}


def _why_not_buy(at: Moment, ware: Shelved, hero: str, coin: int) -> str:
    if ware.left == 0:
        return f"{ware.name} is sold out."
    if ware.price > coin:
        return f"{ware.name} costs {at.money(ware.price)}, and {at.party.name(hero)} has {coin:,}."
    return ""


def _fee(step: Shop, found: Found) -> int:
    """By its depth, as a share of its price would say what it is."""
    return (step.identifies or 0) * found.depth


def _identifying(at: Moment, step: Shop) -> list[Choice]:
    unknown = finds.unknown(at) if step.identifies is not None else {}
    fees = {key: (finds.called(at, each), _fee(step, each)) for key, each in unknown.items()}
    if len(fees) > 1:
        fees = {ALL: (f"All {len(fees)} finds", sum(fee for _, fee in fees.values()))} | fees
    return [
        Choice(key, f"{name}, {at.money(fee)}", closed=goods.why_not_afford(at, Loss(money=fee)))
        for key, (name, fee) in fees.items()
    ]


class ShopRules(StepRules[Shop]):
    def view(self, at: Moment, step: Shop, viewer: Viewer) -> ShopView:
        stock = (gear.lot(at.game, k, it.left, it.price) for k, it in shelves(at, step).items())
        return ShopView(tuple(stock), purse_of(at, step))

    def actions(self, at: Moment, step: Shop, who: str, viewer: Viewer) -> Iterator[Action]:
        if not who:
            return
        heroes, rules = own_heroes(at, who, viewer), at.game.adventuring
        coin = sum(funds(at, heroes).values())
        stock = tuple(
            gear.choice(
                at, who, key, f"{it.name}, {at.money(it.price)}", _why_not_buy(at, it, who, coin)
            )
            for key, it in shelves(at, step).items()
        )
        forms = (
            (BUY, "Buy", stock),
            (BUY_AND_EQUIP, "Buy and equip", tuple(it for it in stock if rules.is_gear(it.value))),
            (IDENTIFY, "Have finds named", tuple(_identifying(at, step))),
        )
        for key, name, choices in forms:
            which = Field("item", "Item", "pick", choices, unknown="There is none of that here.")
            yield from [Action(key, name, fields=(which,), timeless=True)] if choices else ()
        yield from selling.actions(at, step, heroes)
        yield from gear.offer(at, who)
        if step.market and heroes[1:]:
            lines = ("Buys the best upgrades that you can afford.",)
            yield Action(OUTFIT, "Outfit everyone", lines=lines)

    def apply(self, play: Play, step: Shop, command: Command) -> Result:
        hero, key = command.who, command.one("item")
        heroes = own_heroes(play, hero, command.by)
        if command.action == gear.EQUIP:
            return gear.equip(play, hero, key)
        if command.action == OUTFIT:
            return _outfit(play, step, heroes, command.by)
        if command.action in selling.KEYS:
            return selling.apply(play, step, command, heroes)
        if command.action == IDENTIFY:
            chosen = {k: it for k, it in finds.unknown(play).items() if key in (k, ALL)}
            goods.charge(play, fees := sum(_fee(step, each) for each in chosen.values()))
            book(play, fees)
            for each in chosen:
                finds.name(play, each)
            return None
        return _buy(play, step, heroes, key) or (
            gear.equip(play, hero, key) if command.action == BUY_AND_EQUIP else None
        )

    def options(self, at: Moment, step: Shop) -> list[Option]:
        return [Option(LEAVE, "Leave the market" if step.market else "Leave the shop")]

    def suggest(self, at: Moment, step: Shop) -> Command | str:
        """It sells what nobody needs and has finds named, and then it buys."""
        for hero in at.party.members:
            if selling.spares(at, step, [hero]):
                return Command(selling.SELL_SPARES, hero)
        for each in (it for it in _identifying(at, step) if not it.closed):
            return Command(IDENTIFY, at.party.members[0], (("item", each.value),))
        return purchase(at, step) or LEAVE


def _outfit(play: Play, step: Shop, heroes: list[str], viewer: Viewer) -> Refusal | None:
    before, payers = play.party, {hero: own_heroes(play, hero, viewer) for hero in heroes}

    def coin(hero: str) -> int:
        return sum(funds(play, payers[hero]).values())

    for hero, key in upgrades(play, step, {each: coin(each) for each in heroes}):
        # An earlier purchase may have taken the money, the last one in stock or a free hand.
        gains = gear.compared(play.game, play.party.heroes[hero], key).gain > 0
        affordable = not _why_not_buy(play, shelves(play, step)[key], hero, coin(hero))
        if gains and affordable and not _buy(play, step, payers[hero], key):
            gear.equip(play, hero, key)
    return Refusal("Nothing that you can afford is a step up.") if play.party == before else None


def _buy(play: Play, step: Shop, heroes: list[str], key: str) -> Refusal | None:
    ware, hero = shelves(play, step)[key], heroes[0]
    if refusal := goods.hand(play, hero, key, 1):
        return refusal
    due = ware.price
    for payer, most in funds(play, heroes).items():
        due -= (part := min(due, most))
        goods.pay(play, payer, -part)
    book(play, ware.price, key, -1)
    name, coin = play.party.name(hero), play.game.COIN
    play.record(events.Traded(hero, name, ware.name, 1, ware.price, coin))
    return None
