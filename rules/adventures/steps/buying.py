"""What a sensible party buys in a shop."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.adventures import gear
from rules.adventures.moment import Moment
from rules.adventures.schema.steps import Shop
from rules.adventures.steps.shelves import shelves
from rules.core import trading
from rules.core.actions import Command, Refusal
from rules.core.character.stored import Character
from rules.core.game import Game
from rules.dice import RandomDice

BUY, BUY_AND_EQUIP = "buy", "buy-and-equip"
# The policy buys each healing item until every hero has so many.
_SUPPLIES = 2
# In a market it buys gear for a gain of at least this.
_WORTH_BUYING = 1


def purchase(at: Moment, step: Shop) -> Command | None:
    return next(_outfitting(at, step), None) if step.market else _weighed(at, step)


def upgrades(at: Moment, step: Shop, funds: Mapping[str, int]) -> list[tuple[str, str]]:
    """Each hero's best gear of each shelf within their `funds`, with the best buys first."""
    stock, wares = shelves(at, step), at.game.inventory.wares()
    gains = sorted(
        (found.gain, -ware.price, hero, key)
        for key, ware in stock.items()
        for hero, coin in funds.items()
        if ware.left != 0 and ware.price <= coin
        if not (found := gear.compared(at.game, at.party.heroes[hero], key)).held
        and found.gain >= _WORTH_BUYING
    )
    best = {(hero, wares[key].shelf): (gain, hero, key) for gain, _, hero, key in gains}
    ranked = sorted(best.values(), key=lambda it: stock[it[2]].price / it[0])
    return [(hero, key) for _, hero, key in ranked]


def _weighed(at: Moment, step: Shop) -> Command | None:
    """Something that heals for whoever has none, then better gear, then more that heals."""
    stock = shelves(at, step)
    buyable = [
        (hero, key, found)
        for key, ware in stock.items()
        for hero in at.party.members
        if ware.left != 0
        and ware.price <= max(at.belongings(hero).coin, 0)
        and not (found := gear.compared(at.game, at.party.heroes[hero], key)).closed
    ]
    better = (it for it in buyable if it[2].gain > 0 and not it[2].held)
    wanted = [(0.5, -found.gain, BUY_AND_EQUIP, hero, key) for hero, key, found in better]
    wanted += (
        (found.held, stock[key].price, BUY, hero, key)
        for hero, key, found in buyable
        if found.held < _SUPPLIES and _heals(at.game, at.party.heroes[hero], key)
    )
    if not wanted:
        return None
    *_, action, hero, key = min(wanted)
    return Command(action, hero, (("item", key),))


def _outfitting(at: Moment, step: Shop) -> Iterator[Command]:
    """A market has too much to weigh it all: one kind of healing, and then the dearest upgrades."""
    stock, wares, rules = shelves(at, step), at.game.inventory.wares(), at.game.adventuring
    on_sale = sorted((k for k, it in stock.items() if it.left != 0), key=lambda k: -stock[k].price)
    for hero in at.party.members:
        character, has = at.party.heroes[hero], at.belongings(hero)
        affordable = [key for key in on_sale if stock[key].price <= has.coin]
        modest = (
            key for key in affordable if stock[key].price <= rules.hoard(character.level) // 3
        )
        cure = next((key for key in modest if _mends_wounds(at.game, character, key)), "")
        if cure and has.items.get(cure, 0) < _SUPPLIES:
            yield Command(BUY, hero, (("item", cure),))
        worn = [wares[each] for each in rules.in_use(character)]
        for key in (it for it in affordable if rules.is_gear(it) and it not in has.items):
            alike = (each.price for each in worn if each.shelf == wares[key].shelf)
            dearer = wares[key].price > min(alike, default=0)
            if dearer and gear.compared(at.game, character, key).gain >= _WORTH_BUYING:
                yield Command(BUY_AND_EQUIP, hero, (("item", key),))


@lru_cache(maxsize=512)
def _mends_wounds(game: Game, character: Character, key: str) -> bool:
    """Whether it is a remedy that the hero has room for, and that gives back hit points."""
    having = None if game.adventuring.is_gear(key) else trading.handed(game, character, key, 1)
    hurt = game.play.track(character, Command("damage", values=(("amount", "1"),)))
    if not isinstance(having, Character) or isinstance(hurt, Refusal):
        return False
    name, before = game.inventory.wares()[key].name, game.sheet(hurt.character).gauges[0].value
    remedies = (each.key for each in game.play.remedies(having) if each.name == name)
    treated = (game.play.treated(hurt.character, having, it, RandomDice(0)) for it in remedies)
    return any(game.sheet(each).gauges[0].value > before for each in treated)


# The policy asks this of each ware for each hero, after every purchase.
@lru_cache(maxsize=512)
def _heals(game: Game, character: Character, key: str) -> bool:
    if game.adventuring.is_gear(key):
        return False
    having = trading.handed(game, character, key, 1)
    remedies = () if isinstance(having, Refusal) else game.play.remedies(having)
    return any(each.name == game.inventory.wares()[key].name for each in remedies)
