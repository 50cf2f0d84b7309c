"""Changing the party outside a battle, with a record of what changed. `undoing` reverses one.

The record is the difference between the party before and after, so any write can make one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from fftable.campaigns import downtime, log
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.flat import Flat
from fftable.characters.models import Hero
from fftable.memory import facts
from fftable.memory.models import Fact
from fftable.spoils import results, stores
from fftable.spoils.models import MAX_CHANGES
from fftable.spoils.records import HeroChange, Pair, Record, Rise, Row, RowChange, Shelf
from fftable.storage.trimming import keep_newest
from fftable.web.codes import new_code
from fftable.web.digests import digest
from rules.core import levels
from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.clock import Clock
from rules.core.game import Game

FIELDS: dict[Shelf, tuple[str, ...]] = {
    "quests": ("name", "text", "state"),
    "people": ("name", "text", "face", "notes", "met"),
    "key_items": ("name", "text"),
}
RECORDED = Flat(plain=(), nested=("choices", "play", "past"))


@dataclass(frozen=True, slots=True)
class _Party:
    heroes: dict[str, Hero]
    coin: int
    lots: dict[str, int]
    clock: Clock
    rows: dict[tuple[Shelf, str], Row]


def _party(campaign: Campaign) -> _Party:
    rows = {
        (shelf, each.pop("key")): Row(**each)
        for shelf, fields in FIELDS.items()
        for each in getattr(campaign, shelf).values("key", *fields)
    }
    return _Party(
        {hero.code: hero for hero in locked_heroes(campaign).defer("earlier", "record")},
        stores.coin_in(campaign),
        dict(campaign.lots.values_list("ware", "count")),
        downtime.clock_of(campaign),
        rows,
    )


def become(campaign: Campaign, characters: Mapping[str, Character]) -> None:
    """Store heroes as the rules have changed them, by their codes."""
    for hero in locked_heroes(campaign).filter(code__in=characters):
        before, after = hero.character, characters[hero.code]
        if after == before:
            continue
        had, has = (hero.game.inventory.belongings(each) for each in (before, after))
        # The builder's Undo would refund a gift, or bring back what was sold.
        if has.items != had.items or has.coin < had.coin:
            hero.earlier = []
        if after.level != before.level:
            hero.note_level(after.level)
        hero.become(after).save()
        log.wake(campaign)


@transaction.atomic
def made(campaign: Campaign, write: Callable[[], object], *, loot: bool = False) -> Record:
    """Call this with the campaign locked. With `loot`, the next recap tells what was gained."""
    before, last_fact = _party(campaign), campaign.facts.values_list("pk", flat=True).last()
    write()
    after = _party(campaign)
    record = _between(before, after)
    for code in record.heroes:
        reached = (results.level_reached(each.heroes[code]) for each in (before, after))
        facts.level(campaign, str(after.heroes[code]), *reached)
    if loot:
        _note_loot(campaign, record)
    code = new_code()
    noted = campaign.facts.filter(pk__gt=last_fact or 0).update(change=code)
    return record.model_copy(update={"code": code}) if noted else record


def keep(campaign: Campaign, label: str, record: Record, *, secret: bool = False) -> None:
    """For the GM to undo from the table. `label` follows the word Undo."""
    if not record.is_empty:
        campaign.changes.create(label=label, secret=secret, record=record.written())
        keep_newest(campaign.changes.all(), MAX_CHANGES)


def _between(before: _Party, after: _Party) -> Record:
    pairs = ((it, after.heroes[code]) for code, it in before.heroes.items() if code in after.heroes)
    rows = (
        RowChange(shelf=at[0], key=at[1], before=before.rows.get(at), after=after.rows.get(at))
        for at in before.rows | after.rows
    )
    return Record(
        heroes={
            old.code: _change(old, new) for old, new in pairs if old.character != new.character
        },
        coin=after.coin - before.coin,
        lots=gained(before.lots, after.lots),
        clock=(before.clock, after.clock) if before.clock != after.clock else None,
        rows=tuple(each for each in rows if each.before != each.after),
    )


def gained(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    counts = Counter(after)
    counts.subtract(before)
    return {key: count for key, count in counts.items() if count}


def _differences(before: Character, after: Character) -> dict[str, Pair]:
    old, new = RECORDED.values(before), RECORDED.values(after)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def build_digest(hero: Hero) -> str:
    return digest(_ordered(hero.game.builder.build_of(hero.character)))


def _ordered(value: Any) -> object:
    """PostgreSQL keeps the keys of an object in an order of its own."""
    if isinstance(value, dict):
        return sorted((key, _ordered(each)) for key, each in value.items())
    return [_ordered(each) for each in value] if isinstance(value, list) else value


def _change(old: Hero, new: Hero) -> HeroChange:
    game, before, after = new.game, old.character, new.character
    had, has = (game.inventory.belongings(each) for each in (before, after))
    items, changed = gained(had.items, has.items), _differences(before, after)
    of_goods = set(_keys_of_goods(game, before, items))
    of_goods |= {key for key in changed if key.startswith("choices.")}
    of_goods -= {f"choices.{key}" for key in game.builder.BUILD}
    rise = None
    if old.level != new.level:
        rise = Rise(before=old.level, after=new.level, build=build_digest(new), settled=old.settled)
    return HeroChange(
        name=str(new),
        level=old.level,
        coin=has.coin - had.coin,
        items=items,
        xp=new.xp - levels.experience(game, before) if new.xp != old.xp and game.XP else 0,
        stored_xp=(old.xp, new.xp) if new.xp != old.xp else None,
        rise=rise,
        goods={key: pair for key, pair in changed.items() if key in of_goods},
        state={key: pair for key, pair in changed.items() if key not in of_goods},
    )


def _keys_of_goods(game: Game, character: Character, items: Mapping[str, int]) -> Iterator[str]:
    """Where the game notes money and gifts, found by giving some."""
    inventory = game.inventory
    gifts = (inventory.with_item(character, key, gained=True) for key in +Counter(items))
    for each in (inventory.with_coin(character, 1), *gifts):
        yield from () if isinstance(each, Refusal) else _differences(character, each)


def _note_loot(campaign: Campaign, record: Record) -> None:
    (coin, items), wares = record.gains, campaign.game.inventory.wares()
    if coin > 0:
        facts.note(campaign, Fact.Kind.COIN, "", coin)
    for key, count in items.items():
        facts.note(campaign, Fact.Kind.ITEM, wares[key].name, count)
