"""A package's suggestions, each of which fills what is still open in one part of a hero."""

from collections.abc import Callable, Mapping

from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import GEAR, Hero
from rules.systems.ffviii.schema import Package


def _spread(
    now: dict[str, int], points: int, cap: int, wanted: Mapping[str, int]
) -> dict[str, int]:
    """Up to the suggested figures, and then a point each in turn, the most important first."""
    result = dict(now)
    for key, figure in wanted.items():
        more = max(min(figure - result.get(key, 0), points), 0)
        result[key], points = result.get(key, 0) + more, points - more
    while points > 0 and (below := [key for key in wanted if result[key] < cap]):
        for key in below[:points]:
            result[key] += 1
        points -= len(below)
    return {key: value for key, value in result.items() if value}


def attributes(hero: Hero, package: Package) -> Hero:
    wanted = {key.value: score for key, score in package.attributes.items()}
    # The first two rise by turns, so that neither Action Values nor defences are left behind.
    for at, key in enumerate([*wanted][:2]):
        wanted[key] += (hero.allowed.attribute_points + 1 - at) // 2
    scores = _spread(hero.scores, hero.attribute_points, hero.allowed.attribute_cap, wanted)
    return hero.choosing(attributes=hero.choices.attributes | scores)


def skills(hero: Hero, package: Package) -> Hero:
    cap, growth = hero.allowed.skill_cap, hero.allowed.level // 2
    wanted = {key: min(rank + growth, cap) for key, rank in package.skills.items()}
    hero = hero.choosing(skills=_spread(hero.choices.skills, hero.skill_points, cap, wanted))
    rest = dict.fromkeys(hero.library.skills, 0)
    return hero.choosing(skills=_spread(hero.choices.skills, hero.skill_points, cap, rest))


def powers(hero: Hero, package: Package) -> Hero:
    choices = hero.choices
    return hero.choosing(
        guardian=choices.guardian or package.guardian, limit=choices.limit or package.limit
    )


def spells(hero: Hero, package: Package) -> Hero:
    for key in (*package.spells, *hero.library.spells):
        if not limits.new_issue(hero, key):
            hero = hero.choosing(spells=(*hero.choices.spells, key))
    return hero


def junctions(hero: Hero, package: Package) -> Hero:
    for attribute in package.attributes:
        held = hero.choices.junctions
        worth = {
            key: hero.library.spells[key].potency(attribute) * count
            for key, count in hero.stock.items()
            if key not in held.values() and not limits.new_junction(hero, attribute, key)
        }
        if worth and attribute not in held and len(held) < hero.allowed.junctions:
            hero = hero.choosing(
                junctions=held | {attribute.value: max(worth, key=worth.__getitem__)}
            )
    return hero


def equipment(hero: Hero, package: Package) -> Hero:
    """Gear is bought only for an empty slot, and a consumable up to the number in the kit."""
    for at, key in enumerate(package.kit):
        item = hero.library.items[key]
        enough = hero.left(key) >= package.kit[: at + 1].count(key)
        filled = item.kind in GEAR and item.kind in hero.gear
        if not (enough or filled or limits.purchase(hero, item)):
            hero = with_one_more(hero, key)
    return hero


def with_one_more(hero: Hero, key: str) -> Hero:
    bought = hero.choices.equipment
    count = max(bought.get(key, 0), hero.play.used.get(key, 0))
    return hero.choosing(equipment=bought | {key: count + 1})


SUGGESTIONS: dict[str, Callable[[Hero, Package], Hero]] = {
    "attributes": attributes,
    "skills": skills,
    "powers": powers,
    "spells": spells,
    "junctions": junctions,
    "equipment": equipment,
}
