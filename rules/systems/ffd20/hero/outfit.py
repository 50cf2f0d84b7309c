"""Spends a new hero's purse: the build's kit, its enchantments, supplies, and then treasure."""

from rules.core.character.drafts import Draft
from rules.systems.ffd20.advancement import ITEM_REACH
from rules.systems.ffd20.hero.hero import Hero, Owned
from rules.systems.ffd20.schema.heroes import Build, Item
from rules.systems.ffd20.schema.powers import Power

# What to carry, and how many, from the item's own level on.
_SUPPLIES = {"potion": 2, "phoenix-down": 1, "hi-potion": 1, "remedy": 1}
# The level from which a purse is meant to cover +2.
_SECOND_PLUS = 6


def equip(draft: Draft[Hero], build: Build) -> None:
    """A finished hero's purse is the player's to spend, unless the pack is empty."""
    finished = draft.hero.character.began_at is not None
    if finished and draft.hero.choices.equipment:
        return
    chosen = {each.item.id for each in draft.hero.owned}
    _buy_kit(draft, build)
    if finished:
        return
    if draft.hero.level > 2 and not draft.hero.using("amulet"):
        draft.take("buy:amulet")
    _enchant(draft, draft.hero.library.items[build.equipment[0]].slot, "armor")
    _enchant(draft, *(_tool_slot(each) for each in draft.hero.powers if each.attack), "amulet")
    _buy_supplies(draft)
    for key in build.treasure:
        _buy_treasure(draft, draft.hero.library.items[key], chosen)


def _buy_kit(draft: Draft[Hero], build: Build) -> None:
    usable = {each.item.slot for each in draft.hero.owned if draft.hero.proficient(each.item)}
    for key in build.equipment:
        if draft.hero.library.items[key].slot not in usable:
            draft.take(f"buy:{key}")
    for ranged in (False, True):
        _draw_weapon(draft, ranged=ranged)


def _draw_weapon(draft: Draft[Hero], *, ranged: bool) -> None:
    """Powers use the first weapon of their kind, so that should be one the hero can handle."""
    hero = draft.hero
    arms = [it for it in hero.in_use if it.item.weapon and it.item.weapon.ranged == ranged]
    best = next((each for each in arms if hero.proficient(each.item)), None)
    if best and best is not arms[0]:
        draft.take(f"use:{best.place}")


def _in_slot(hero: Hero, slot: str) -> Owned | None:
    return next((each for each in hero.in_use if each.item.slot == slot), None)


def _enchant(draft: Draft[Hero], *slots: str) -> None:
    for plus in (1, 2) if draft.hero.level >= _SECOND_PLUS else (1,):
        for slot in slots:
            owned = _in_slot(draft.hero, slot)
            if owned and owned.plus < plus:
                draft.take(f"enchant-{plus}:{owned.place}")


def _tool_slot(power: Power) -> str:
    return "ranged weapon" if power.tool == "weapon" and power.shoots else power.tool


def _buy_supplies(draft: Draft[Hero]) -> None:
    for key, count in _SUPPLIES.items():
        held = sum(each.left for each in draft.hero.owned if each.item.id == key)
        if draft.hero.library.items[key].level <= draft.hero.level:
            draft.take(*(f"buy:{key}" for _ in range(count - held)))


def _buy_treasure(draft: Draft[Hero], item: Item, chosen: set[str]) -> None:
    """It may replace plain kit, at no lower an enhancement, but nothing that the player chose."""
    hero, before = draft.hero, _in_slot(draft.hero, item.slot)
    if item.level > hero.level + ITEM_REACH or not hero.proficient(item):
        return
    if not before:
        draft.take(f"buy:{item.id}")
    elif not before.item.magic and before.item.id not in chosen:
        raised = [f"enchant-{before.plus}:0:{item.id}"] if before.plus > item.enhancement else []
        draft.take_all(f"discard:{before.place}", f"buy:{item.id}", *raised)
