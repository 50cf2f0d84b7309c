""" "Choose the rest for me": the class's own advice, taken through the builder's own rules."""

from collections import Counter
from dataclasses import replace

from rules.core.character.drafts import Draft
from rules.core.character.stored import Character
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, Hero
from rules.systems.destiny.schema.entries import Item, Job

# Every second point of a Trait is the one that adds dice, so the first pass aims at even numbers.
FIRST_TRAITS = (4, 4, 2, 2, 2, 1)
_SHAPES = (FIRST_TRAITS, (4, 4, 4, 2, 2, 2), (MOST_IN_A_TRAIT,) * 6)


def complete(draft: Draft[Hero]) -> Character:
    character, dice = draft.hero.character, draft.dice
    job = draft.hero.job or _suitable_job(draft.hero, dice)
    draft.take(f"class:{job.id}")
    draft.take(f"opening:{draft.hero.opening}")
    draft.fix()
    _capture(draft, job)
    for shape in _SHAPES:
        for trait, most in zip(job.advice.traits, shape, strict=True):
            for value in range(draft.hero.choices.traits.get(trait, 1) + 1, most + 1):
                draft.take(f"trait:{trait}:{value}")
    # Cores first, since a star can teach any school and would take a core's only choices.
    for node in sorted(draft.hero.nodes, key=lambda each: not each.core):
        for key in (*job.advice.spells, *draft.hero.library.spells) if node.spells else ():
            draft.take(f"learn:{node.id}:{key}")
    if character.began_at is None or not draft.hero.items:
        _equip(draft, job)
    return replace(draft.hero.character, name=character.name or draw(dice, job.names))


def _suitable_job(hero: Hero, dice: Dice) -> Job:
    owners = Counter(filter(None, map(hero.library.owner_of, hero.choices.captures)))
    jobs = hero.library.jobs
    return jobs[owners.most_common(1)[0][0]] if owners else draw(dice, list(jobs.values()))


def _capture(draft: Draft[Hero], job: Job) -> None:
    """Toward the pinned goal, then the class's own, then whatever the last points will buy."""
    nodes = draft.hero.library.charts[job.id].nodes
    build, pinned = draft.hero.build, draft.hero.choices.goal
    for key in build.way_to(pinned)[0] if build and pinned in nodes else ():
        draft.take(f"capture:{key}")
    for goal in job.advice.goals:
        draft.take(f"way:{job.id}-{goal}")
    while any(draft.take(f"capture:{key}") for key in nodes):
        pass


def _slot(item: Item) -> object:
    return item.id if item.art else (item.kind, item.weapon and item.weapon.ranged)


def _equip(draft: Draft[Hero], job: Job) -> None:
    """A later item for a slot replaces an earlier one, but never what the player chose."""
    own = {_slot(item) for item in draft.hero.items}
    for item in (draft.hero.library.items[key] for key in job.advice.equipment):
        old = next((it for it in draft.hero.equipped if _slot(it) == _slot(item)), None)
        if _slot(item) not in own and item.price <= draft.hero.gil + (old.price if old else 0):
            if old:
                draft.take(f"sell:{old.id}")
            draft.take(f"buy:{item.id}")
    weapons = [item for item in draft.hero.items if item.weapon]
    if weapons and not own:
        # Techniques are made with the first weapon.
        draft.take(f"use:{max(weapons, key=lambda item: item.price).id}")
