"""Drafts made at random: legal ones through the builder, and spoilt ones as a file might be."""

import random
from dataclasses import replace

from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.ffd20.hero.drafts import ABILITIES, draft, picked, problems


def on_every_shelf(character, step):
    for first in ffd20.builder.questions(character, step):
        yield first
        for shelf in (each for each in getattr(first, "shelves", ()) if not each.open):
            yield from (
                it
                for it in ffd20.builder.questions(character, step, shelf.look)
                if it.key == first.key
            )


def offers(character, steps=ffd20.builder.STEPS):
    """Each code that the builder shows, and why it is closed if it is."""
    for step in steps:
        for question in on_every_shelf(character, step.key):
            yield from ((blank.code, "") for blank in question.blanks)
            for option in question.options:
                if option.code:
                    yield option.code, option.closed
                yield from ((button.code, button.closed) for button in option.buttons)


def tapped(seed):
    """A draft with no problems, after some taps in the builder."""
    chance = random.Random(seed)
    character = draft(chance.choice([1, 1, 2, 4, 7, 10]))
    for step in chance.choices(ffd20.builder.STEPS, k=chance.randrange(25)):
        if codes := [code for code, closed in offers(character, [step]) if not closed]:
            after = picked(character, chance.choice(codes))
            character = character if problems(after) else after
    return character


def spoilt(seed):
    chance, content = random.Random(seed), LIBRARY

    def one(known):
        return chance.choice([*known, "", "no:such"])

    def some(known, most):
        return [one(known) for _ in range(chance.randint(0, most))]

    abilities = {
        "method": one(["standard-array", "point-buy", "point-buy", "rolled"]),
        "scores": {key: chance.randint(7, 19) for key in some(ABILITIES * 9, 14)},
        "rolled": chance.choice([[], [], [15, 15, 12, 9, 9, 8], [20]]),
    }
    character = draft(
        chance.randint(1, 10),
        one(content.jobs),
        race=one(content.races),
        build=one(["bulwark", "hexer"]),
        racial_bonus=one(ABILITIES),
        abilities=abilities,
        increases={level: some(ABILITIES, 3) for level in chance.sample(["4", "5", "8"], 2)},
        skills=some(content.skills, 7),
        feats=some(content.feats, 7),
        powers=some(content.powers, 6),
        equipment=[
            {"item": key, "enhancement": chance.choice([0, 0, 0, 1, 3, 7, -1])}
            for key in some(content.items, 6)
        ],
        alignment=one(["good", "chaotic-evil", "unaligned"]),
    )
    return replace(character, began_at=chance.choice([None, None, 1]))
