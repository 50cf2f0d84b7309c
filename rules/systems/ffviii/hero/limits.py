"""Why a pick is not allowed. The builder and the sheet's problems both ask here."""

from collections.abc import Collection, Mapping

from rules.core.character.findings import unknown
from rules.core.words import counted, listed
from rules.systems.ffviii.hero.hero import GEAR, LOWEST_SCORE, Hero
from rules.systems.ffviii.schema import Item
from rules.systems.ffviii.terms import Attribute

MOST_CARRIED = 20


def _outside(hero: Hero, name: str, value: int, least: int, most: int) -> str:
    if least <= value <= most:
        return ""
    level = hero.allowed.level
    return f"{name} runs from {least} to {most} at level {level}, so it cannot be {value}."


def _too_costly(name: str, value: int, cost: int, left: int) -> str:
    if cost <= max(left, 0):
        return ""
    return f"{name} {value} takes {counted(cost, 'more point')} and you have {max(left, 0)} left."


def score(hero: Hero, key: str, value: int) -> str:
    span = (LOWEST_SCORE, hero.allowed.attribute_cap)
    return unknown("attribute", key, hero.scores) or _outside(hero, key.capitalize(), value, *span)


def new_score(hero: Hero, key: str, value: int) -> str:
    return score(hero, key, value) or _too_costly(
        key.capitalize(), value, value - hero.scores[key], hero.attribute_points
    )


def rank(hero: Hero, key: str, value: int) -> str:
    skills = hero.library.skills
    return unknown("skill", key, skills) or _outside(
        hero, skills[key].name, value, 0, hero.allowed.skill_cap
    )


def new_rank(hero: Hero, key: str, value: int) -> str:
    cost = value - max(hero.ranks.get(key, 0), 0)
    return rank(hero, key, value) or _too_costly(
        hero.library.skills[key].name, value, cost, hero.skill_points
    )


def issue(hero: Hero, key: str, others: Collection[str]) -> str:
    spell, allowed = hero.library.spells.get(key), hero.allowed
    if not spell:
        return unknown("spell", key, ())
    if key in others:
        return f"{spell.name} is issued only once."
    if spell.tier > allowed.tier:
        return (
            f"{spell.name} is not issued before level {3 * spell.tier - 2}. Draw it from a monster."
        )
    if len(others) >= allowed.spells:
        return f"No room for {spell.name}: level {allowed.level} is issued {allowed.spells} spells."
    return ""


def new_issue(hero: Hero, key: str) -> str:
    reason = issue(hero, key, hero.choices.spells)
    if not reason and hero.play.stock.get(key):
        return f"{hero.library.spells[key].name} is in stock already."
    return reason


def handing_back(hero: Hero, key: str) -> str:
    """The stock would stay in play, and the place would be free for a fresh issue."""
    if key not in hero.issued or hero.stock[key] == hero.issued[key]:
        return ""
    done = "cast" if hero.stock[key] < hero.issued[key] else "drawn"
    return f"Some {hero.library.spells[key].name} has been {done}, so it cannot be handed back."


def junction(hero: Hero, attribute: str, key: str, others: Mapping[str, str]) -> str:
    """`others` is the junctions on other attributes."""
    guardian, spells = hero.guardian, hero.library.spells
    if reason := unknown("attribute", attribute, tuple(Attribute)) or unknown("spell", key, spells):
        return reason
    if not guardian:
        return f"A junction to {attribute.capitalize()} needs a Guardian Force."
    if attribute not in guardian.junctions:
        offered = listed(each.capitalize() for each in guardian.junctions)
        return f"{guardian.name} junctions to {offered}, and not to {attribute.capitalize()}."
    if key in others.values():
        return f"{spells[key].name} is junctioned to another attribute."
    if len(others) >= hero.allowed.junctions:
        most = counted(hero.allowed.junctions, "junction")
        return f"Level {hero.allowed.level} allows {most}: no room for {attribute.capitalize()}."
    return ""


def new_junction(hero: Hero, attribute: str, key: str) -> str:
    reason = junction(hero, attribute, key, staying(hero, attribute, key))
    if not reason and not hero.stock.get(key):
        return f"There is no {hero.library.spells[key].name} in stock."
    return reason


def staying(hero: Hero, attribute: str, key: str) -> dict[str, str]:
    """The junctions that a new one leaves in place. A spell moves, and so does an only junction."""
    if hero.allowed.junctions == 1:
        return {}
    return {at: it for at, it in hero.choices.junctions.items() if at != attribute and it != key}


def room(hero: Hero, item: Item) -> str:
    if item.kind in GEAR and hero.left(item.id):
        return f"{item.name} is in the pack already."
    if hero.left(item.id) >= MOST_CARRIED:
        return f"A hero can carry {MOST_CARRIED} of one thing."
    return ""


def purchase(hero: Hero, item: Item) -> str:
    if not room(hero, item) and item.price > hero.gil:
        return f"{item.name} costs {item.price:,} gil and you have {hero.gil:,} left."
    return room(hero, item)
