"""The example adventure in any game, and small ones made to order."""

import json
import tomllib
from functools import cache
from pathlib import Path

from rules.adventures.schema.adventure import Adventure

EXAMPLE = Path(__file__).with_name("example.toml")
_FFD20 = ("athletics", "perception", "thievery", "reflex", "goblin", "potion", "greatsword")
_OTHERS = {
    "ffd20": _FFD20,
    "destiny": ("courage", "insight", "ingenuity", "defense", "goblin", "potion", "rune-sword"),
    "wizardry": (
        "strength", "cunning", "dexterity", "active-defense", "kobold", "healing-draught",
        "keen-sword",
    ),
    "ffviii": (
        "athletics", "awareness", "machinery", "defence", "bite-bug", "potion", "azure-gunblade",
    ),
}  # fmt: skip


def own(system, word):
    """What a game has in place of one of FFd20's skills, defences, monsters or items."""
    return _OTHERS[system][_FFD20.index(word)]


def translated(system, text):
    for word in _FFD20:
        text = text.replace(f'"{word}"', f'"{own(system, word)}"')
    return text.replace('figure = "kobold"', 'figure = "goblin"')


def example_text(system):
    return translated(system, EXAMPLE.read_text(encoding="utf-8"))


def example_data(system):
    return tomllib.loads(example_text(system))["adventure"][0]


def read(data):
    return Adventure.model_validate_json(json.dumps(data))


@cache
def example(system):
    return read(example_data(system))


def step(key, kind="scene", **fields):
    return {"id": key, "kind": kind, "title": key.capitalize(), **fields}


END = step("end", lines=[{"text": "The end."}], ending="good")


def made(*steps, system="ffd20", **fields):
    data = {"id": "test", "name": "Test", "origin": "house", "text": "A test.", "level": 1}
    return read(json.loads(translated(system, json.dumps(data | {"steps": steps} | fields))))
