"""Buying, returning, enchanting and wearing equipment."""

from collections.abc import Callable
from typing import TypeAlias

from rules.core.actions import Refusal
from rules.core.words import as_number
from rules.systems.ffd20.hero import limits
from rules.systems.ffd20.hero.choices import MAX_QUANTITY, Choices, Holding
from rules.systems.ffd20.hero.hero import CARRIED, Hero
from rules.systems.ffd20.schema.heroes import Item

Pack: TypeAlias = tuple[Holding, ...]


def buy(hero: Hero, key: str) -> Choices | Refusal:
    item = hero.library.items.get(key)
    if not item:
        return Refusal(f"There is no item “{key}”.")
    if reason := limits.purchase(hero, item):
        return Refusal(reason)
    if item.consumable:
        hero = accounting_for(hero, item)
    pack, finished = hero.choices.equipment, hero.character.began_at is not None
    if (at := limits.stack_for(hero, item)) is not None:
        more = pack[at].but(quantity=pack[at].quantity + 1)
        return hero.choices.but(equipment=_put(hero, at, more))
    new = Holding(item=key, bought=item.magic and finished)
    if item.kind in CARRIED and not item.magic:
        return hero.choices.but(equipment=(*pack, new))
    # The first of a kind is the one worn, and the player means to wear what was just bought.
    return hero.choices.but(equipment=(new, *pack))


def accounting_for(hero: Hero, item: Item) -> Hero:
    """Lists again any that were used up and then left the pack, so that a new one is not taken
    for one of those."""
    pack = hero.choices.equipment
    missing = hero.used[item.id] - sum(each.quantity for each in pack if each.item == item.id)
    for gone in range(missing, 0, -MAX_QUANTITY):
        pack = (*pack, Holding(item=item.id, quantity=min(gone, MAX_QUANTITY)))
    return hero.choosing(hero.choices.but(equipment=pack))


def change(how: Callable[[Hero, int], Pack | Refusal], hero: Hero, place: str) -> Choices | Refusal:
    """`place` names both the position and the item, so an old page cannot hit the wrong one."""
    number, _, key = place.partition(":")
    at = as_number(number)
    pack = hero.choices.equipment
    if at is None or not 0 <= at < len(pack) or pack[at].item != key:
        return Refusal("That is no longer in the pack.")
    result = how(hero, at)
    return result if isinstance(result, Refusal) else hero.choices.but(equipment=result)


def _put(hero: Hero, at: int, *holdings: Holding) -> Pack:
    pack = hero.choices.equipment
    return (*pack[:at], *holdings, *pack[at + 1 :])


def discard(hero: Hero, at: int) -> Pack:
    return _put(hero, at)


def sell(hero: Hero, at: int) -> Pack | Refusal:
    held = hero.choices.equipment[at]
    if held.item in hero.used and not any(each.at == at for each in hero.owned):
        return Refusal("What is used up cannot be returned.")
    if held.quantity == 1:
        return discard(hero, at)
    return _put(hero, at, held.but(quantity=held.quantity - 1))


def stow(hero: Hero, at: int) -> Pack:
    return _put(hero, at, hero.choices.equipment[at].but(stowed=True))


def use(hero: Hero, at: int) -> Pack | Refusal:
    """The first of a kind is the one in use, so this moves it to the front."""
    held = hero.choices.equipment[at]
    item = hero.library.items.get(held.item)
    if item and (reason := limits.alignment(hero, item)):
        return Refusal(reason)
    return (held.but(stowed=False), *_put(hero, at))


def enchant(plus: int, hero: Hero, at: int) -> Pack | Refusal:
    owned = next((each for each in hero.owned if each.at == at), None)
    if not owned:
        return Refusal("That item is unknown, so it cannot be enchanted.")
    if reason := limits.enchanting(hero, owned, plus):
        return Refusal(reason)
    raised = plus > owned.plus and hero.character.began_at is not None
    added = plus if plus > owned.item.enhancement else 0
    made = bool(added) and (raised or owned.holding.made)
    return _put(hero, at, owned.holding.but(enhancement=added, made=made))
