"""Short ways to make heroes and ask about them."""

from dataclasses import replace
from pathlib import Path

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.dice import Faces
from rules.files.characters import read_character
from tests.rules.ffd20.game import ffd20

ABILITIES = ("str", "con", "dex", "int", "wis", "cha")


def example(name):
    return read_character((Path(__file__).parents[3] / "characters" / f"{name}.json").read_bytes())


def scores(*numbers, method="rolled"):
    return {"method": method, "scores": dict(zip(ABILITIES, numbers, strict=False))}


def draft(level=1, job="", **choices):
    return ffd20.tidy(Character("ffd20", "Cid", level, choices | {"class": job}))


def hero(level=1, job="fighter", **choices):
    """A hume with Strength 16, Constitution 14, Dexterity 12 and the rest 10, unless told."""
    plain = {"race": "hume", "abilities": scores(16, 14, 12, 10, 10, 10)}
    return draft(level, job, **plain | choices)


def magic(item, plus):
    return {"item": item, "enhancement": plus}


def attempt(character, code, text=""):
    return ffd20.builder.choose(character, Pick(code, text), Faces(*[4] * 24))


def picked(character, *codes):
    for code in codes:
        result = attempt(character, code)
        assert not isinstance(result, Refusal), f"{code}: {result}"
        character = result.character
    return character


def waived(character):
    return replace(character, waivers=tuple(it.message for it in ffd20.sheet(character).problems))


def value(character, key):
    return ffd20.sheet(character).stats[key].value


def problems(character):
    return [each.choice for each in ffd20.sheet(character).problems]


def todo(character):
    return {each.choice for each in ffd20.sheet(character).todo}


def question(character, step, key, look=""):
    return next(each for each in ffd20.builder.questions(character, step, look) if each.key == key)
