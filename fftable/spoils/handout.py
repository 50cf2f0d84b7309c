"""XP, money and loot handed out in one step, after a battle or between two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fftable.campaigns import rewards
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils import changes, stores, wares
from fftable.spoils.records import Record
from fftable.web.offers import check_fields, offered
from fftable.web.writes import Notice, Refused
from rules.core import levels, trading
from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.character.belongings import MAX_COIN, Ware
from rules.core.character.purse import so_many
from rules.core.game import Game
from rules.core.house import House
from rules.core.words import listed

KEY = "hand-out"
LOOT_ROWS = 4
MAX_AT_ONCE = 99
_LEFT = "That hero has left the party. Choose again."


@dataclass(frozen=True, slots=True)
class Spoils:
    """`xp`, `coin` and the `drops`, which are wares by key, are suggestions.

    Between battles the GM is `choosing`: they tick which `heroes` share, and may take XP back.
    """

    heroes: Sequence[Hero]
    house: House
    xp: int = 0
    coin: int = 0
    choosing: bool = False
    drops: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Form:
    """`code` is the campaign's. A row of `loot` is the item, how many, and for whom."""

    code: str
    sums: tuple[Field, ...]
    sharers: Field | None
    loot: tuple[tuple[Field, ...], ...]

    @property
    def takes_back(self) -> bool:
        return any(each.least < 0 for each in self.sums)

    @property
    def has_loot(self) -> bool:
        return any(item.value for item, _, _ in self.loot)


def _fields(campaign: Campaign, spoils: Spoils) -> Iterator[Field]:
    game = campaign.game
    if levels.counts_xp(game, spoils.house):
        least = -levels.MAX_XP if spoils.choosing else 0
        yield Field("xp", "XP to share", "number", (), least, levels.MAX_XP, str(spoils.xp))
    label = f"{game.COIN.capitalize()} to share"
    yield Field("coin", label, "number", (), 0, MAX_COIN, str(spoils.coin))
    heroes = tuple(Choice(hero.code, str(hero)) for hero in spoils.heroes)
    receivers = (Choice("", "The stash"), *heroes)
    if spoils.choosing:
        ticked = tuple(
            Choice(it.code, str(it), ticked=not it.party_member.ally) for it in spoils.heroes
        )
        yield Field("heroes", "Who shares", "pick", ticked, 0, MAX_AT_ONCE, unknown=_LEFT)
    drops = _dealt(game, spoils)
    for row in range(1, LOOT_ROWS + 1):
        item, count, to = next(drops, ("", 1, ""))
        menu = tuple(replace(it, ticked=bool(to) and it.value == to) for it in receivers)
        yield Field(f"item-{row}", f"Item {row}", "text", (), 0, wares.MAX_WORDS, item)
        yield Field(f"count-{row}", "How many", "number", (), 1, MAX_AT_ONCE, str(count))
        yield Field(f"to-{row}", "To", "menu", menu, least=0, value=to, unknown=_LEFT)


def _dealt(game: Game, spoils: Spoils) -> Iterator[tuple[str, int, str]]:
    """Each drop's label and count, and a hero who can carry it and has none of the others."""
    waiting = list(spoils.heroes)
    for key, count in spoils.drops:
        able = (
            it
            for it in waiting
            if not isinstance(trading.handed(game, it.character, key, count), Refusal)
        )
        hero = min(
            able,
            key=lambda it: game.inventory.belongings(it.character).items.get(key, 0),
            default=None,
        )
        waiting = [each for each in waiting if each != hero]
        yield wares.labels(game)[key], count, hero.code if hero else ""


def form(campaign: Campaign, spoils: Spoils, draft: Command | None) -> Form:
    typed = draft if draft and draft.action == KEY else None
    (offer,) = offered([Action(KEY, "", fields=tuple(_fields(campaign, spoils)))], "", typed)
    fields = {each.name: each for each in offer.action.fields}
    rows = range(1, LOOT_ROWS + 1)
    loot = tuple(tuple(fields[f"{it}-{row}"] for it in ("item", "count", "to")) for row in rows)
    sums = tuple(fields[name] for name in ("xp", "coin") if name in fields)
    return Form(campaign.code, sums, fields.get("heroes"), loot)


def _checked(campaign: Campaign, spoils: Spoils, command: Command) -> Command:
    """What is not sent is as suggested. A number sent empty is 0, or 1 if it is a count."""
    fields, sent = tuple(_fields(campaign, spoils)), dict(command.values)
    numbers = (each for each in fields if each.kind == "number" and not command.one(each.name))
    implied = ((it.name, str(max(it.least, 0)) if it.name in sent else it.value) for it in numbers)
    unsent = ((it.name, it.value) for it in fields if it.kind != "number" and it.name not in sent)
    command = replace(command, values=(*command.values, *implied, *unsent))
    check_fields(fields, command)
    return command


def at_ease(access: TableAccess) -> Spoils | None:
    """What the GM may hand out. A battle has a hand-out of its own."""
    if not access.is_gm or access.has_fighters:
        return None
    heroes = [it.hero for it in access.party_members if not it.hero.outline.lacks]
    return Spoils(heroes, access.campaign.house_rules, choosing=True)


def between_battles(access: TableAccess, command: Command) -> Notice:
    if not (spoils := at_ease(access)):
        raise Refused("A battle is on the table. Its spoils are handed out as it is finished.")
    return perform(access.campaign, spoils, command)


def perform(campaign: Campaign, spoils: Spoils, command: Command) -> Notice:
    news: list[str] = []
    record = changes.made(
        campaign, lambda: news.extend(hand_out(campaign, spoils, command)), loot=True
    )
    what = "the hand-out" if spoils.choosing else "the battle's rewards"
    changes.keep(campaign, f"{what} ({_sum_of(campaign, record)})", record)
    return stores.tell(campaign, *news, tone="good")


def _sum_of(campaign: Campaign, record: Record) -> str:
    game, (coin, items) = campaign.game, record.gains
    sums = ((sum(each.xp for each in record.heroes.values()), "XP"), (coin, game.COIN))
    things = (so_many(game.inventory.wares()[key].name, count) for key, count in items.items())
    return (
        listed((*(f"{amount:,} {unit}" for amount, unit in sums if amount), *things)) or "nothing"
    )


def hand_out(campaign: Campaign, spoils: Spoils, command: Command) -> list[str]:
    command = _checked(campaign, spoils, command)
    everyone = [each.code for each in spoils.heroes]
    codes = command.many("heroes") if spoils.choosing else everyone
    points = command.number("xp") if levels.counts_xp(campaign.game, spoils.house) else 0
    if points and spoils.choosing and not codes:
        raise Refused("Tick who shares the XP.")
    news = [*share(campaign, codes, command.number("coin")), *_loot(campaign, command)]
    if spoils.choosing and not (news or points):
        raise Refused("There is nothing to hand out.")
    return [*rewards.share_out(campaign, codes, points), *news]


def _receiver(campaign: Campaign, code: str) -> Hero:
    """A hero who is given something is in play, and no longer a draft."""
    hero = stores.locked_hero(campaign, code)
    hero.began_at = hero.starting_level
    return hero


def share(campaign: Campaign, codes: Sequence[str], amount: int) -> list[str]:
    """Equal shares, and the remainder to the stash. Returns what to tell the table."""
    coin, news = campaign.game.COIN, []
    each, rest = divmod(amount, len(codes)) if codes else (0, amount)
    if each:
        heroes = [_receiver(campaign, code) for code in codes]
        for hero in heroes:
            stores.pay(hero, each)
        apiece = " each" if len(heroes) > 1 else ""
        news.append(f"For {rewards.named(campaign, [*map(str, heroes)])}: {each:,} {coin}{apiece}.")
    if rest:
        stores.add_coin(campaign, rest)
        news.append(f"For the stash: {rest:,} {coin}.")
    return news


def _loot(campaign: Campaign, command: Command) -> list[str]:
    stock, news = campaign.game.inventory.wares(), []
    for row in range(1, LOOT_ROWS + 1):
        if typed := command.one(f"item-{row}"):
            key = wares.find(campaign.game, typed, f"Item {row}")
            count, to = command.number(f"count-{row}"), command.one(f"to-{row}")
            news.append(_give(campaign, to, key, stock[key], count))
    return news


def _give(campaign: Campaign, code: str, key: str, ware: Ware, count: int) -> str:
    if not code:
        stores.add_item(campaign, key, ware, count)
        return f"For the stash: {so_many(ware.name, count)}."
    hero = _receiver(campaign, code)
    stores.hand(hero, key, count)
    return f"For {hero}: {so_many(ware.name, count)}."
