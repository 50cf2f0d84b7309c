"""Fills a hero's open choices from the class's advice, through the builder's own rules."""

from dataclasses import replace

from rules.dice import Dice
from rules.dice.sources import draw
from rules.shapes.actions import Refusal
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.systems.wizardry.hero import findings, limits
from rules.systems.wizardry.hero.hero import Hero, hero_of
from rules.systems.wizardry.hero.picks import choose
from rules.systems.wizardry.library import library
from rules.systems.wizardry.schema import Advice, Item
from rules.systems.wizardry.terms import WEAPON_TYPES

# A place in the advice and the score to reach. Only even scores raise a modifier.
_GOALS = ((0, 14), (1, 10), (2, 10), (0, 16), (1, 12), (2, 12), (3, 10), (0, 18), (1, 14), (4, 8))


def _after(hero: Hero, dice: Dice, *codes: str) -> Hero:
    """A pick that is refused is passed over."""
    for code in codes:
        result = choose(hero.character, Pick(code), dice)
        hero = hero if isinstance(result, Refusal) else hero_of(result.character)
    return hero


def _fixed(hero: Hero, dice: Dice) -> Hero:
    """What the GM has waived is left alone."""
    while True:
        waivers = hero.character.waivers
        found = (it.fix for it in findings.problems(hero) if it.message not in waivers)
        fix = next(filter(None, found), None)
        after = _after(hero, dice, fix.code) if fix else hero
        if after.character == hero.character:
            return hero
        hero = after


def recommend(character: Character, dice: Dice) -> Character:
    """Unrolled levels take the average, since a roll made here would not go on record."""
    hero = hero_of(character)
    job = hero.job or draw(dice, list(library().jobs.values()))
    race, advice = hero.race or library().races[job.advice.race], job.advice
    hero = _fixed(_after(hero, dice, f"class:{job.id}", f"race:{race.id}"), dice)
    hero = _after(_with_scores(hero, advice, dice), dice, f"rank:{hero.rank}", "average:all")
    for key in (*advice.spells, *library().spells):
        hero = _after(hero, dice, f"learn:{key}") if hero.spells_left > 0 else hero
    if character.began_at is None or not hero.gear:
        hero = _equipped(hero, advice, dice)
    return replace(hero.character, name=character.name or draw(dice, race.names))


def _with_scores(hero: Hero, advice: Advice, dice: Dice) -> Hero:
    for at, goal in _GOALS:
        key = advice.attributes[at]
        reachable = min(goal, limits.span(hero, key)[1] // 2 * 2)
        if reachable > hero.score(key):
            hero = _after(hero, dice, f"score:{key}:{reachable}")
    for key in sorted(advice.attributes, key=lambda it: hero.score(it) % 2 == 0):
        most = min(hero.score(key) + hero.points, limits.span(hero, key)[1])
        if most > hero.score(key):
            hero = _after(hero, dice, f"score:{key}:{most}")
    return hero


def _slot(item: Item) -> str:
    if item.type:
        return "melee" if WEAPON_TYPES[item.type].range == 1 else "ranged"
    return item.id if item.kind in ("charm", "supply") else item.kind


def _equipped(hero: Hero, advice: Advice, dice: Dice) -> Hero:
    """A later item for a slot replaces an earlier one, but never what the player chose."""
    own = {_slot(item) for item in (*hero.gear, *hero.supplies)}
    wanted: dict[str, Item] = {}
    gold = hero.gold
    for at, item in enumerate(library().items[key] for key in advice.gear):
        slot = str(at) if item.kind == "supply" else _slot(item)
        cost = item.price - (wanted[slot].price if slot in wanted else 0)
        if _slot(item) not in own and cost <= gold:
            wanted[slot], gold = item, gold - cost
    bought = (f"buy:{item.id}" for item in reversed(wanted.values()))
    return _after(hero, dice, *bought, *(f"equip:{item.id}" for item in reversed(hero.gear)))
