"""A hero's build: the choices that finishing settles, and that levelling only adds to."""

from collections.abc import Collection
from dataclasses import replace

from pydantic import JsonValue

from rules.core.character.stored import Character, JsonObject


def only(keys: Collection[str], choices: JsonObject) -> JsonObject:
    return {key: value for key, value in choices.items() if key in keys}


def with_build(character: Character, keys: Collection[str], build: JsonObject) -> Character:
    rest = {key: value for key, value in character.choices.items() if key not in keys}
    return replace(character, choices=rest | only(keys, build))


def only_adds(before: JsonValue, after: JsonValue) -> bool:
    """Whether all that was chosen `before` still stands: no pick is gone and no figure lower."""
    match before, after:
        case dict(old), dict(new):
            return all(only_adds(value, new.get(key)) for key, value in old.items())
        case list(old), list(new):
            return all(each in new for each in old)
        case int(old), int(new):
            return new >= old
    return not before or before == after
