"""Drafts made at random: legal ones through the builder, and spoilt ones as a file might be."""

import random
from dataclasses import replace
from functools import cache

from rules.core.actions import Refusal
from tests.rules.destiny.game import LIBRARY, destiny
from tests.rules.destiny.hero.drafts import JOBS, TRAITS, attempt, draft, hero, picked


def offers(character, step, look=""):
    """Each code that the builder shows, and why it is closed if it is."""
    for question in destiny.builder.questions(character, step, look):
        if chosen := getattr(question, "selected", None):
            yield from ((button.code, button.closed) for button in chosen.buttons)
        for option in question.options:
            if option.code:
                yield option.code, option.closed
            yield from ((button.code, button.closed) for button in option.buttons)


def wander(seed, taps):
    """The hero after each of some captures, spells and givings back."""
    chance, job = random.Random(seed), JOBS[seed % len(JOBS)]
    opening = chance.choice(["points", "three-nodes"])
    character = hero(job=job, level=chance.choice([1, 2, 5, 6, 10]), opening=opening)
    nodes = LIBRARY.charts[job].nodes
    for _ in range(taps):
        verb = chance.choice(["capture", "way", "way", "way", "give-back", "give-back-all"])
        held = character.choices.get("captures", [])
        key = chance.choice(held if held and "back" in verb else list(nodes))
        spells = chance.sample(list(LIBRARY.spells), 20) if nodes[key].spells else ()
        for code in (f"{verb}:{key}", *(f"learn:{key}:{spell}" for spell in spells)):
            result = attempt(character, code)
            character = character if isinstance(result, Refusal) else result.character
        yield character


@cache
def tapped(seed):
    chance = random.Random(seed)
    *_, character = wander(seed, chance.randint(1, 12))
    for step in chance.choices(["spells", "traits", "equipment"], k=chance.randrange(10)):
        if codes := [code for code, closed in offers(character, step) if not closed]:
            character = picked(character, chance.choice(codes))
    return character


@cache
def spoilt(seed):
    chance, content = random.Random(seed), LIBRARY

    def one(known):
        return chance.choice([*known, "", "no:such"])

    def some(known, most):
        return [one(known) for _ in range(chance.randint(0, most))]

    job = chance.choice(JOBS)
    nodes = content.charts[job].nodes
    near = [key for key, node in nodes.items() if node.at[0] < 3]
    teachers = [key for key, node in nodes.items() if node.spells]
    character = draft(
        chance.randint(1, 10),
        opening=one(["points", "three-nodes"]),
        captures=some([*near, *near, *nodes, "thief-hale", "dan-hale"], 14),
        traits={key: chance.randint(-1, 6) for key in some(TRAITS, 8)},
        spells={key: some(content.spells, 4) for key in some(teachers, 3)},
        equipment=some([*content.items, *["no:such"] * 5], 8),
        goal=one([chance.choice(list(nodes)), "thief-hale"]),
        **{"class": one([*[job] * 6, "dan"])},
    )
    return replace(character, began_at=chance.choice([None, None, 1]))
