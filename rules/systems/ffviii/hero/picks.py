"""Applies the builder's picks. A code is a verb and its arguments, as in `skill:dodge:4`.

Each verb gives the hero after the pick, or the reason that it is refused.
"""

from collections.abc import Callable, Collection

from rules.core.actions import Refusal
from rules.core.character.builder import Pick, figure
from rules.core.character.findings import unknown
from rules.core.character.picks import NO_SUCH_PICK, NOT_OWNED, cut_to
from rules.core.character.purse import traded
from rules.core.character.stored import Changed
from rules.core.character.stories import written
from rules.systems.ffviii.hero import limits
from rules.systems.ffviii.hero.hero import GEAR, LOWEST_SCORE, Hero
from rules.systems.ffviii.hero.suggestions import SUGGESTIONS, with_one_more


def choose(hero: Hero, pick: Pick) -> Changed | Refusal:
    verb, _, argument = pick.code.partition(":")
    if verb == "story":
        return written(hero.character, hero.choices, pick.text)
    result = _VERBS[verb](hero, argument) if verb in _VERBS else NO_SUCH_PICK
    if isinstance(result, str):
        return Refusal(result)
    return Changed(traded(hero.account, result.account))


def _pick(hero: Hero, key: str, choice: str, noun: str, known: Collection[str]) -> Hero | str:
    return (key and unknown(noun, key, known)) or hero.choosing(**{choice: key})


def _suggest(hero: Hero, part: str) -> Hero | str:
    if part not in SUGGESTIONS:
        return NO_SUCH_PICK
    return SUGGESTIONS[part](hero, hero.package) if hero.package else "Choose a package first."


def _attribute(hero: Hero, argument: str) -> Hero | str:
    key, _, number = argument.partition(":")
    span = (LOWEST_SCORE, hero.allowed.attribute_cap)
    if (value := figure(number, hero.scores.get(key, LOWEST_SCORE), span)) is None:
        return "An attribute is a whole number."
    scores = hero.scores | hero.choices.attributes | {key: value}
    return limits.new_score(hero, key, value) or hero.choosing(attributes=scores)


def _skill(hero: Hero, argument: str) -> Hero | str:
    key, _, number = argument.partition(":")
    if (value := figure(number, hero.ranks.get(key, 0), (0, hero.allowed.skill_cap))) is None:
        return "A rank is a whole number."
    ranks = {name: rank for name, rank in (hero.choices.skills | {key: value}).items() if rank}
    return limits.new_rank(hero, key, value) or hero.choosing(skills=ranks)


def _trimmed(given: dict[str, int], least: int, most: int, budget: int) -> dict[str, int]:
    capped = {key: min(max(value, least), most) for key, value in given.items()}
    return {key: value for key, value in cut_to(budget, capped).items() if value}


def _trim(hero: Hero, part: str) -> Hero | str:
    if part == "attributes":
        budget, cap = hero.attribute_points + sum(hero.scores.values()), hero.allowed.attribute_cap
        return hero.choosing(attributes=_trimmed(hero.scores, LOWEST_SCORE, cap, budget))
    if part == "skills":
        budget = hero.skill_points + sum(max(rank, 0) for rank in hero.ranks.values())
        return hero.choosing(skills=_trimmed(hero.ranks, 0, hero.allowed.skill_cap, budget))
    return NO_SUCH_PICK


def _spell(hero: Hero, key: str) -> Hero | str:
    return limits.new_issue(hero, key) or hero.choosing(spells=(*hero.choices.spells, key))


def _drop_spell(hero: Hero, key: str) -> Hero | str:
    """One that is a problem can always go. Its junction goes too, unless some stock remains."""
    spells = list(hero.choices.spells)
    if key not in spells:
        return "That spell was not issued."
    spells.remove(key)
    if not limits.issue(hero, key, spells) and (reason := limits.handing_back(hero, key)):
        return reason
    after = hero.choosing(spells=tuple(spells))
    if key in after.stock:
        return after
    links = hero.choices.junctions.items()
    return after.choosing(junctions={at: spell for at, spell in links if spell != key})


def junction(hero: Hero, argument: str) -> Hero | str:
    attribute, _, key = argument.partition(":")
    junctions = limits.staying(hero, attribute, key) | {attribute: key}
    return limits.new_junction(hero, attribute, key) or hero.choosing(junctions=junctions)


def unjunction(hero: Hero, attribute: str) -> Hero | str:
    if attribute not in hero.choices.junctions:
        return "Nothing is junctioned there."
    return hero.choosing(
        junctions={k: it for k, it in hero.choices.junctions.items() if k != attribute}
    )


def _buy(hero: Hero, key: str) -> Hero | str:
    items = hero.library.items
    if reason := unknown("item", key, items) or limits.purchase(hero, items[key]):
        return reason
    after = with_one_more(hero, key)
    return _equip(after, key) if items[key].kind in GEAR else after


def _sell(hero: Hero, key: str) -> Hero | str:
    """One at a time, but all at once of what is no item or more than can be carried."""
    bought, known = hero.choices.equipment, key in hero.library.items
    if key not in bought or (known and not hero.left(key)):
        return NOT_OWNED
    sold = max(hero.left(key) - limits.MOST_CARRIED, 1) if known else bought[key]
    rest = bought | {key: bought[key] - sold}
    return hero.choosing(equipment={name: n for name, n in rest.items() if n or name != key})


def _equip(hero: Hero, key: str) -> Hero | str:
    item = next((each for each in hero.pack if each.id == key and each.kind in GEAR), None)
    if not item:
        return NOT_OWNED
    return hero.choosing(equipped=tuple(it.id for it in (hero.gear | {item.kind: item}).values()))


_VERBS: dict[str, Callable[[Hero, str], Hero | str]] = {
    "class": lambda it, key: _pick(it, key, "package", "starting package", it.library.packages),
    "suggest": _suggest,
    "attribute": _attribute,
    "skill": _skill,
    "trim": _trim,
    "guardian": lambda it, key: _pick(it, key, "guardian", "Guardian Force", it.library.guardians),
    "limit": lambda it, key: _pick(it, key, "limit", "Limit Break", it.library.limits),
    "spell": _spell,
    "drop-spell": _drop_spell,
    "junction": junction,
    "unjunction": unjunction,
    "buy": _buy,
    "sell": _sell,
    "equip": _equip,
}
