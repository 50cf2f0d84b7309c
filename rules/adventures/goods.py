"""Money and wares coming to the party and leaving it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.adventures import events, gear
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Loss
from rules.core import trading
from rules.core.actions import Refusal
from rules.core.character.belongings import MAX_COIN
from rules.core.character.purse import so_many

# Of one ware in the stash.
MAX_STASHED = 999


def pay(play: Play, hero: str, amount: int) -> Refusal | None:
    after = trading.paid(play.game, play.party.heroes[hero], amount)
    if isinstance(after, Refusal):
        return after
    play.put(hero, after)
    return None


def hand(play: Play, hero: str, key: str, count: int) -> Refusal | None:
    after = trading.handed(play.game, play.party.heroes[hero], key, count)
    if isinstance(after, Refusal):
        return after
    play.put(hero, after)
    return None


def share(play: Play, amount: int, *, quietly: bool = False) -> None:
    """In equal shares, with the remainder to the stash."""
    if not amount:
        return
    members, left = play.party.members, amount
    for hero in members:
        left -= 0 if pay(play, hero, amount // len(members)) else amount // len(members)
    play.party = replace(play.party, coin=min(play.party.coin + left, MAX_COIN))
    if not quietly:
        play.record(events.CoinChanged(amount, play.game.COIN))


def charge(play: Play, amount: int) -> None:
    """From the stash, and then as evenly as their purses allow. It takes no more than there is."""
    due = total = min(amount, play.wealth) if amount else 0
    if not total:
        return
    stashed = min(due, play.party.coin)
    play.party, due = replace(play.party, coin=play.party.coin - stashed), due - stashed
    poorest = sorted(play.party.members, key=lambda it: play.belongings(it).coin)
    for at, hero in enumerate(poorest):
        part = min(due // (len(poorest) - at), max(play.belongings(hero).coin, 0))
        pay(play, hero, -part)
        due -= part
    play.record(events.CoinChanged(-total, play.game.COIN))


def fine(play: Play, hero: str, amount: int) -> None:
    if part := min(amount, max(play.belongings(hero).coin, 0)):
        pay(play, hero, -part)
        play.record(events.CoinChanged(-part, play.game.COIN, play.party.name(hero)))


def told(play: Play, hero: str, key: str, count: int) -> None:
    name = play.party.name(hero) if hero else ""
    play.record(events.ItemChanged(hero, name, play.game.inventory.wares()[key].name, count))


def stash(play: Play, key: str, count: int, *, quietly: bool = False) -> None:
    held = play.party.stash.get(key, 0)
    if change := min(max(held + count, 0), MAX_STASHED) - held:
        lots = {**play.party.stash, key: held + change}
        play.party = replace(play.party, stash={it: n for it, n in lots.items() if n})
        if not quietly:
            told(play, "", key, change)


def deal(play: Play, wares: Mapping[str, int]) -> None:
    """Each to whoever it would do most for, or else to the stash."""
    for key, count in wares.items():
        got = Counter[str]()
        for _ in range(count):
            takers = (hero for hero, _ in gear.takers(play, key))
            got[next((hero for hero in takers if not hand(play, hero, key, 1)), "")] += 1
        stash(play, key, got.pop("", 0))
        for hero, number in got.items():
            told(play, hero, key, number)


def take_from(play: Play, hero: str, key: str) -> bool:
    if not play.belongings(hero).items.get(key) or hand(play, hero, key, -1):
        return False
    told(play, hero, key, -1)
    return True


def take(play: Play, key: str) -> None:
    """From the stash, or else from the first who has one."""
    if play.party.stash.get(key):
        stash(play, key, -1)
    else:
        any(take_from(play, hero, key) for hero in play.party.members)


def why_not_afford(at: Moment, price: Loss) -> str:
    if price.money and price.money > at.wealth:
        return f"That takes {at.money(price.money)}, and the party has {at.wealth:,}."
    for key, count in Counter(price.items).items():
        carried = (at.belongings(hero).items.get(key, 0) for hero in at.party.members)
        if at.party.stash.get(key, 0) + sum(carried) < count:
            return f"That takes {so_many(at.game.inventory.wares()[key].name, count)}."
    return ""
