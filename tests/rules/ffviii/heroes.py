"""Heroes with round numbers."""

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.dice import RandomDice
from tests.rules.ffviii.game import ffviii

SIXES = dict.fromkeys(("strength", "vitality", "magic", "spirit", "speed", "luck"), 6)


def plain(level=1, *, name="Ann", play=None, **choices):
    """6 in every attribute, so 55 hit points at level 1."""
    return Character("ffviii", name, level, {"attributes": SIXES} | choices, play or {})


def stats(character):
    return {key: stat.value for key, stat in ffviii.sheet(character).stats.items()}


def after(character, *codes):
    for code in codes:
        result = ffviii.builder.choose(character, Pick(code), RandomDice(0))
        assert not isinstance(result, Refusal), (code, result)
        character = result.character
    return character
