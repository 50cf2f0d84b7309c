"""Short ways to make heroes and ask about them. Nodes are named without their class."""

from dataclasses import replace
from functools import cache

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.stored import Adjustment, Character
from rules.dice import Faces, RandomDice
from tests.rules.destiny.game import destiny

JOBS = ("warrior", "thief", "dan", "sorcerer", "theurge", "spellsword", "spiritualist")
TRAITS = ("courage", "perseverance", "passion", "insight", "ingenuity", "presence")
# On the Warrior's wheel: four lines of 3 in a chain, and three lines of 5.
KNIGHT = ("squires-drill", "heavy-blow", "riposte", "shield-a-friend")
DRAGOON = ("rallying-cry", "wyrm-hunter", "falling-star")


def draft(level=1, **choices):
    return destiny.tidy(Character("destiny", "Cid", level, choices))


def hero(*nodes, job="warrior", level=1, opening="points", **choices):
    captures = [f"{job}-{node}" for node in nodes]
    return draft(level, **{"class": job, "opening": opening, "captures": captures} | choices)


@cache
def built(job, level):
    return destiny.builder.recommend(draft(level, **{"class": job}), RandomDice(0))


def attempt(character, code, text=""):
    return destiny.builder.choose(character, Pick(code, text), Faces())


def picked(character, *codes):
    for code in codes:
        result = attempt(character, code)
        assert not isinstance(result, Refusal), f"{code}: {result}"
        character = result.character
    return character


def refusal(character, code):
    return attempt(character, code).reason


def waived(character):
    messages = tuple(it.message for it in destiny.sheet(character).problems)
    return replace(character, waivers=messages)


def adjusted(character, stat, amount):
    return replace(character, adjustments=(Adjustment(stat, "Blessing", amount),))


def value(character, key):
    return destiny.sheet(character).stats[key].value


def held(character):
    return tuple(key.partition("-")[2] for key in character.choices.get("captures", ()))


def problems(character):
    return [(each.choice, each.message) for each in destiny.sheet(character).problems]


def todo(character):
    return {each.choice for each in destiny.sheet(character).todo}


def selected(character, key):
    return destiny.builder.questions(character, "charts", key)[0].selected
