"""Home-made entries that a hero has chosen and its content lacks, called by their names.

When an entry is switched off, deleted or left behind at another table, the hero's choices keep
its name under `absent`, by its id.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from pydantic import JsonValue

from rules.core.character.stored import Character

_KEY = "absent"
_QUOTED = re.compile("“([^“”]+)”")
_WHY = "It is switched off, deleted or from another table."


def _texts(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(each)


def _remembered(character: Character) -> dict[str, str]:
    names = character.choices.get(_KEY)
    return {key: str(name) for key, name in names.items()} if isinstance(names, dict) else {}


def remembering(
    character: Character, had: Mapping[str, str], has: Mapping[str, str], history: JsonValue = None
) -> Character:
    """The character as it goes from one pack's `names` to another's.

    Undo may bring back its `history`.
    """
    choices = {key: value for key, value in character.choices.items() if key != _KEY}
    adjusted = (each.stat.rpartition(".")[2] for each in character.adjustments)
    wanted = {*_texts([choices, character.play, history]), *adjusted} - has.keys()
    known = _remembered(character) | dict(had)
    absent: dict[str, JsonValue] = {key: known[key] for key in sorted(wanted & known.keys())}
    return replace(character, choices=(choices | {_KEY: absent}) if absent else choices)


def name_of(character: Character, key: str) -> str:
    """For an entry's id, a stat that ends in one, or a part of an entry. Else the id itself."""
    names = _remembered(character)
    parts = (
        f"{name}: {key.removeprefix(f'{entry}-').replace('-', ' ')}"
        for entry, name in names.items()
        if key.startswith(f"{entry}-")
    )
    return names.get(key.rpartition(".")[2]) or next(parts, key)


def reworded(character: Character, message: str) -> str:
    """A finding's words, with names in place of the ids that it quotes."""
    named = _QUOTED.sub(lambda found: f"“{name_of(character, found[1])}”", message)
    return message if named == message else f"{named} {_WHY}"


def is_waived(character: Character, message: str) -> bool:
    """A waiver has the words that were shown when it was given, with the id or with the name."""
    return not {message, reworded(character, message)}.isdisjoint(character.waivers)
