"""Fills a hero's open choices from the class's advice, through the builder's own rules."""

from dataclasses import replace
from functools import partial

from rules.core.character.drafts import Draft
from rules.core.character.stored import Character
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.hero import findings, limits
from rules.systems.wizardry.hero.hero import Hero, hero_of
from rules.systems.wizardry.hero.picks import choose
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Advice, Item
from rules.systems.wizardry.terms import WEAPON_TYPES, Attribute

# A place in the advice and the score to reach. Only even scores raise a modifier.
_GOALS = ((0, 14), (1, 10), (2, 10), (0, 16), (1, 12), (2, 12), (3, 10), (0, 18), (1, 14), (4, 8))


def recommend(library: Library, character: Character, dice: Dice) -> Character:
    """Unrolled levels take the average, since a roll made here would not go on record."""
    read = partial(hero_of, library)
    draft = Draft(read(character), dice, read, partial(choose, library), findings.problems)
    job = draft.hero.job or draw(dice, list(library.jobs.values()))
    race, advice = draft.hero.race or library.races[job.advice.race], job.advice
    draft.take(f"class:{job.id}", f"race:{race.id}")
    draft.fix()
    _raise_scores(draft, advice)
    draft.take(f"rank:{draft.hero.rank}", "average:all")
    for key in (*advice.spells, *library.spells):
        if draft.hero.spells_left > 0:
            draft.take(f"learn:{key}")
    if character.began_at is None or not draft.hero.gear:
        draft.take(*_purchases(draft.hero, advice))
    return replace(draft.hero.character, name=character.name or draw(dice, race.names))


def _raise_scores(draft: Draft[Hero], advice: Advice) -> None:
    def toward(key: Attribute, score: int) -> None:
        if score > draft.hero.score(key):
            draft.take(f"score:{key}:{score}")

    most = {key: limits.span(draft.hero, key)[1] for key in advice.attributes}
    for at, goal in _GOALS:
        key = advice.attributes[at]
        toward(key, min(goal, most[key] // 2 * 2))
    for key in sorted(advice.attributes, key=lambda it: draft.hero.score(it) % 2 == 0):
        toward(key, min(draft.hero.score(key) + draft.hero.points, most[key]))


def _slot(item: Item) -> str:
    if item.type:
        return "melee" if WEAPON_TYPES[item.type].range == 1 else "ranged"
    return item.id if item.kind in ("charm", "tool", "supply") else item.kind


def _purchases(hero: Hero, advice: Advice) -> tuple[str, ...]:
    """A later item for a slot replaces an earlier one, but never what the player chose."""
    own = {_slot(item) for item in (*hero.gear, *hero.supplies)}
    wanted: dict[str, Item] = {}
    gold = hero.gold
    for at, item in enumerate(hero.library.items[key] for key in advice.gear):
        slot = str(at) if item.kind == "supply" else _slot(item)
        cost = item.price - (wanted[slot].price if slot in wanted else 0)
        if _slot(item) not in own and cost <= gold:
            wanted[slot], gold = item, gold - cost
    bought = (f"buy:{item.id}" for item in reversed(wanted.values()))
    return (*bought, *(f"equip:{it.id}" for it in reversed(hero.gear) if not it.cursed))
