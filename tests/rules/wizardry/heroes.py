"""Heroes whose numbers are easy to work out by hand."""

from dataclasses import replace

from rules import systems
from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.house import switched
from rules.dice import Faces

wizardry = systems.game("wizardry")

TENS = dict.fromkeys(("str", "dex", "end", "int", "cun", "wil"), 10)


def house(**rules):
    return switched(wizardry.SWITCHES, {key: [str(it)] for key, it in rules.items()})


def draft(level=1, **choices):
    given = {key.removesuffix("_"): it for key, it in choices.items()}
    return wizardry.tidy(Character("wizardry", "Ada", level, given))


def plain(job="fighter", level=1, name="Ada", rules=None, scores=None, **choices):
    """A Human whose scores are all 10, with gold for anything. Humans have +2 to both saves."""
    hero = draft(level, class_=job, attributes=TENS | (scores or {}), **{"race": "human"} | choices)
    rules = house(attribute_points=30, **rules or {})
    return replace(hero, name=name, house=rules, play={"gold": 99_000}, began_at=level)


def choose(character, code, *faces, text=""):
    return wizardry.builder.choose(character, Pick(code, text), Faces(*faces))


def after(character, *codes):
    for code in codes:
        result = choose(character, code)
        assert not isinstance(result, Refusal), result
        character = result.character
    return character


def values(character, *keys):
    stats = wizardry.sheet(character).stats
    return tuple(stats[key].value for key in keys)


def problems(character):
    return [each.message for each in wizardry.sheet(character).problems]
