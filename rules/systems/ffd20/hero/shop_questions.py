"""The pack and the shop."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.character.builder import Button, Option, Question
from rules.core.searching import holding
from rules.core.words import counted
from rules.systems.ffd20 import cards
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES, ITEM_REACH
from rules.systems.ffd20.hero import gear, limits
from rules.systems.ffd20.hero.hero import Hero, Owned
from rules.systems.ffd20.hero.options import SUGGESTED, ShelvedQuestion, open_shelf, option
from rules.systems.ffd20.schema.heroes import Item

MOST_FOUND = 24


@dataclass(frozen=True, slots=True)
class Shop(ShelvedQuestion):
    """A `look` that names no shelf is `sought` on them all."""

    sought: str = ""


def ask(hero: Hero, look: str) -> Iterator[Question]:
    purse = f"{hero.gil:,} gil left"
    pack = tuple(_pack_row(hero, each) for each in hero.owned)
    hint = "Powers use your first melee and first ranged weapon." if pack else "Nothing yet."
    if any(each.item.enchantable for each in hero.owned):
        too_soon = (limits.making(hero, plus) for plus in ENHANCEMENT_PRICES)
        hint = f"{hint} {next(filter(None, too_soon), '')}".strip()
    yield Question("pack", "Your pack", purse, hint, pack, layout="rows")
    name, shelves = open_shelf((SUGGESTED, *cards.SHELVES) if hero.build else cards.SHELVES, look)
    if look and look not in (each.look for each in shelves):
        yield _search(hero, look, purse)
    else:
        wares = tuple(_ware(hero, item) for item in _stock(hero, name))
        yield Shop("shop", "Shop", purse, options=wares, shelves=shelves)


def _search(hero: Hero, words: str, purse: str) -> Shop:
    items = hero.library.items
    keys = holding({key: f"{it.name} {cards.shelf(it)}" for key, it in items.items()}, words)
    found = sorted((items[key] for key in keys), key=lambda it: (it.level, len(it.name)))
    more = f" These are the first {MOST_FOUND}." if len(found) > MOST_FOUND else ""
    return Shop(
        "shop",
        "Shop",
        purse,
        hint=f"{counted(len(found), 'item')} for “{words}”.{more}",
        options=tuple(_ware(hero, item) for item in found[:MOST_FOUND]),
        sought=words,
    )


def _stock(hero: Hero, shelf: str) -> list[Item]:
    items = hero.library.items
    if shelf != SUGGESTED:
        found = (item for item in items.values() if cards.shelf(item) == shelf)
        return sorted(found, key=lambda item: item.level)
    owned = {key for each in hero.owned for key in (each.item.id, each.item.base)}
    wanted = (items[key] for key in _advised(hero) if key not in owned)
    within_reach = (item for item in wanted if item.level <= hero.level + ITEM_REACH)
    return [*within_reach, items["potion"], items["phoenix-down"]]


def _advised(hero: Hero) -> tuple[str, ...]:
    return (*hero.build.equipment, *hero.build.treasure) if hero.build else ()


def _unskilled(hero: Hero, item: Item) -> tuple[str, ...]:
    return ("Not proficient",) if hero.job and not hero.proficient(item) else ()


def _ware(hero: Hero, item: Item) -> Option:
    ware = option(hero.library, "buy", item.id)
    owned = sum(each.left for each in hero.owned if each.item is item)
    stock = (f"You have {owned}",) if owned else ()
    no_hand = (gear.why_no_shield(hero),) if item.kind == "shield" and hero.two_hander else ()
    return replace(
        ware,
        tags=(*ware.tags, *_unskilled(hero, item), *no_hand, *stock),
        closed=limits.purchase(hero, item),
        recommended=item.id in _advised(hero),
    )


def _row_key(hero: Hero, owned: Owned) -> str:
    """No row inherits the key of one that is returned, so the keyboard never slides onto it."""
    alike = [each.at for each in hero.owned if each.item.id == owned.item.id]
    return f"{owned.item.id} {alike.index(owned.at) + 1} of {len(alike)}"


def _pack_row(hero: Hero, owned: Owned) -> Option:
    key, name, place = _row_key(hero, owned), owned.name, owned.place
    sell = Button("Return", f"sell:{place}", says=f"Return {name}")
    if owned.item.consumable:
        more = Button("One more", f"buy:{owned.item.id}", limits.purchase(hero, owned.item), name)
        return Option(key, owned.label, text=f"{owned.price:,} gil", buttons=(more, sell))
    no_hand = owned.item.kind == "shield" and hero.two_hander and not owned.holding.stowed
    if gear.state(hero, owned) == gear.IN_USE or no_hand:
        first = Button("Stow", f"stow:{place}", says=f"Stow {name}")
    else:
        first = Button("Use", f"use:{place}", limits.alignment(hero, owned.item), f"Use {name}")
    facts = (*gear.notes(hero, owned), f"{owned.price:,} gil")
    buttons = (first, sell, *_enchantments(hero, owned))
    return Option(key, owned.label, text=" · ".join(facts), buttons=buttons)


def _enchantments(hero: Hero, owned: Owned) -> Iterator[Button]:
    """One step down, and those within reach, so that a row has few buttons."""
    if not owned.item.enchantable:
        return
    for plus, price in ENHANCEMENT_PRICES.items():
        worthwhile = plus > owned.plus or plus == owned.plus - 1
        if worthwhile and not limits.enchanting(hero, owned, plus):
            lower = f"Down to +{plus}" if plus else "Make plain"
            label = f"+{plus} for {price:,} gil" if plus > owned.plus else lower
            yield Button(label, f"enchant-{plus}:{owned.place}", says=f"{owned.name}: {label}")
