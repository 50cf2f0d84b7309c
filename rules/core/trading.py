"""Money and items changing hands, in any game."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.actions import Refusal
from rules.core.character import purse
from rules.core.character.belongings import MAX_COIN
from rules.core.character.purse import so_many
from rules.core.character.stored import Character
from rules.core.game import Game
from rules.core.log import LogLine
from rules.core.words import listed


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


def worth(game: Game, character: Character) -> int:
    """Its purse, and its pack at the list's prices."""
    held, wares = game.inventory.belongings(character), game.inventory.wares()
    return held.coin + sum(
        wares[key].price * count for key, count in held.items.items() if key in wares
    )


def gained(game: Game, character: Character) -> int:
    """How much more it is worth than its starting money."""
    return max(worth(game, character) - game.inventory.account(character).start, 0)


def why_not_restore(game: Game, now: Character, then: Character) -> str:
    """Why Undo or Redo cannot make `now` into `then`, which differs only in its choices."""
    has, had = game.inventory.account(now), game.inventory.account(then)
    for key, line in had.lines.items():
        if had.on_record(key) < min(line.count, has.on_record(key)):
            return f"{line.name} has been used since, so it stays paid for."
    if now.began_at is not None and had.coin < min(has.coin, 0):
        cost = f"That takes {has.coin - had.coin:,} {game.COIN}"
        return f"{cost}, and {now.called} has {max(has.coin, 0):,}."
    return ""


def buys(game: Game, before: Character, after: Character) -> bool:
    """Whether a change in the builder gives the hero more of anything."""
    had, has = game.inventory.account(before), game.inventory.account(after)
    return any(new.count > old.count for _, old, new in purse.changes(had, has))


def news(game: Game, before: Character, after: Character) -> list[LogLine]:
    """What the table is told of a finished hero's purchases and sales."""
    if before.began_at is None or before.choices == after.choices:
        return []
    had, has = game.inventory.account(before), game.inventory.account(after)
    lines = purse.changes(had, has)
    changes = [(new.name or old.name, new.count - old.count) for _, old, new in lines]
    got = [so_many(name, more) for name, more in changes if more > 0]
    gone = [so_many(name, -more) for name, more in changes if more < 0]
    if not (got or gone):
        return []
    return [LogLine(f"{after.called} {_deal(got, gone, has.coin - had.coin, game.COIN)}.", True)]


def news_of_undoing(game: Game, before: Character, after: Character) -> list[LogLine]:
    """The deal that is taken back, since an undone purchase is no sale."""
    return [replace(each, text=f"Undone: {each.text}") for each in news(game, after, before)]


def _deal(got: Iterable[str], gone: Iterable[str], gain: int, coin: str) -> str:
    bought, sold, money = listed(got), listed(gone), f"{abs(gain):,} {coin}"
    if bought and sold:
        return f"trades {sold} for {bought}, and {'gets' if gain > 0 else 'pays'} {money}"
    if not gain:
        return f"gets {bought}" if bought else f"gives up {sold}"
    return f"buys {bought} for {money}" if bought else f"sells {sold} for {money}"
