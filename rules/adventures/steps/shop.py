"""A shop: buying, selling and equipping."""

from collections.abc import Iterator
from functools import lru_cache

from rules.adventures import events, gear, goods
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.steps import Shop
from rules.adventures.state import Till
from rules.adventures.steps.rules import Result, StepRules
from rules.adventures.views import Option, ShopView
from rules.core import trading
from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.game import Game

BUY, BUY_AND_EQUIP, SELL, LEAVE = "buy", "buy-and-equip", "sell", "leave"
# The policy buys each healing item until every hero has so many.
_SUPPLIES = 2


def _till(at: Moment, step: Shop) -> Till:
    return at.state.tills.get(step.id, Till())


def _shelves(at: Moment, step: Shop) -> dict[str, int | None]:
    """How many are left of each, with what the party has sold here."""
    moved, marks = _till(at, step).wares, at.marks
    own = {it.item: it.count for it in step.stock if it.holds(marks)}
    sold = {key: 0 for key, count in moved.items() if count > 0 and key not in own}
    return {k: n if n is None else n + moved.get(k, 0) for k, n in (own | sold).items()}


def price_of(at: Moment, step: Shop, key: str) -> int:
    own = next((it.price for it in step.stock if it.item == key and it.holds(at.marks)), None)
    return max(at.game.inventory.wares()[key].price * step.prices // 100, 1) if own is None else own


def offer_for(at: Moment, step: Shop, key: str) -> int:
    """Never more than the shop would ask for it."""
    return min(at.game.inventory.wares()[key].resale, price_of(at, step, key))


def _purse(at: Moment, step: Shop) -> int | None:
    return None if step.purse is None else step.purse + _till(at, step).coin


def _why_not_buy(at: Moment, step: Shop, hero: str, key: str) -> str:
    name, coin = at.game.inventory.wares()[key].name, at.belongings(hero).coin
    if _shelves(at, step)[key] == 0:
        return f"{name} is sold out."
    if (price := price_of(at, step, key)) > coin:
        return f"{name} costs {at.money(price)}, and {at.party.name(hero)} has {max(coin, 0):,}."
    return ""


class ShopRules(StepRules[Shop]):
    def view(self, at: Moment, step: Shop, viewer: Viewer) -> ShopView:
        shelves = _shelves(at, step).items()
        stock = (gear.lot(at.game, key, left, price_of(at, step, key)) for key, left in shelves)
        return ShopView(tuple(stock), _purse(at, step))

    def actions(self, at: Moment, step: Shop, who: str, viewer: Viewer) -> Iterator[Action]:
        if not who:
            return
        wares, rules = at.game.inventory.wares(), at.game.adventuring
        stock = tuple(
            gear.choice(
                at,
                who,
                key,
                f"{wares[key].name}, {at.money(price_of(at, step, key))}",
                _why_not_buy(at, step, who, key),
            )
            for key in _shelves(at, step)
        )
        forms = (
            (BUY, "Buy", stock),
            (BUY_AND_EQUIP, "Buy and equip", tuple(it for it in stock if rules.is_gear(it.value))),
            (SELL, "Sell", tuple(_saleable(at, step, who))),
        )
        for key, name, choices in forms:
            which = Field("item", "Item", "pick", choices, unknown="There is none of that here.")
            yield from [Action(key, name, fields=(which,), timeless=True)] if choices else ()
        yield from gear.offer(at, who)

    def apply(self, play: Play, step: Shop, command: Command) -> Result:
        hero, key, till = command.who, command.one("item"), _till(play, step)
        if command.action == gear.EQUIP:
            return gear.equip(play, hero, key)
        count = -1 if command.action == SELL else 1
        price = (offer_for if count < 0 else price_of)(play, step, key)
        if refusal := goods.hand(play, hero, key, count) or goods.pay(play, hero, -count * price):
            return refusal
        after = Till(till.wares | {key: till.wares.get(key, 0) - count}, till.coin + count * price)
        play.set(tills=play.state.tills | {step.id: after})
        name = play.game.inventory.wares()[key].name
        play.record(events.Traded(hero, play.party.name(hero), name, count, price, play.game.COIN))
        return gear.equip(play, hero, key) if command.action == BUY_AND_EQUIP else None

    def options(self, at: Moment, step: Shop) -> list[Option]:
        return [Option(LEAVE, "Leave the shop")]

    def suggest(self, at: Moment, step: Shop) -> Command | str:
        """Something that heals for whoever has none, then better gear, then more that heals."""
        buyable = [
            (hero, key, found)
            for key in _shelves(at, step)
            for hero in at.party.members
            if not _why_not_buy(at, step, hero, key)
            and not (found := gear.compared(at.game, at.party.heroes[hero], key)).closed
        ]
        better = (it for it in buyable if it[2].gain > 0 and not it[2].held)
        wanted = [(0.5, -found.gain, BUY_AND_EQUIP, hero, key) for hero, key, found in better]
        wanted += (
            (found.held, price_of(at, step, key), BUY, hero, key)
            for hero, key, found in buyable
            if found.held < _SUPPLIES and _heals(at.game, at.party.heroes[hero], key)
        )
        if not wanted:
            return LEAVE
        *_, action, hero, key = min(wanted)
        return Command(action, hero, (("item", key),))


def _saleable(at: Moment, step: Shop, hero: str) -> Iterator[Choice]:
    purse, using = _purse(at, step), at.game.adventuring.in_use(at.party.heroes[hero])
    for key, count in at.belongings(hero).items.items():
        price, name = offer_for(at, step, key), at.game.inventory.wares()[key].name
        short = purse is not None and purse < price
        closed = f"The keeper has only {at.money(purse or 0)}." if short else ""
        note = "In use" if key in using and count == 1 else f"Has {count}"
        yield from [Choice(key, f"{name}, {at.money(price)}", note, closed)] if count else ()


# The policy asks this of each ware for each hero, after every purchase.
@lru_cache(maxsize=512)
def _heals(game: Game, character: Character, key: str) -> bool:
    if game.adventuring.is_gear(key):
        return False
    having = trading.handed(game, character, key, 1)
    remedies = () if isinstance(having, Refusal) else game.play.remedies(having)
    return any(each.name == game.inventory.wares()[key].name for each in remedies)
