"""A hero's figure, and the choice `look`, which no rule reads."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from rules.art.looks import NONE, PERSONAL, Look, look_of, options
from rules.core.character.lenient import spelling
from rules.core.character.sheet import Finding, Sheet
from rules.core.character.stored import Character, JsonObject
from rules.core.words import as_id

LOOK = "look"
_SEED = "seed"


def _stored(character: Character) -> dict[str, str]:
    found = character.choices.get(LOOK)
    pairs = found.items() if isinstance(found, dict) else ()
    return {spelling(part): as_id(str(value)) for part, value in pairs}


def picks_of(character: Character) -> dict[str, str]:
    return {part: value for part, value in _stored(character).items() if part in PERSONAL}


def _seed(character: Character) -> str:
    """What varies the parts that the player has not picked."""
    of_name = str(zlib.crc32(character.name.encode())) if character.name else ""
    return _stored(character).get(_SEED, of_name)


def with_picks(character: Character, picks: Mapping[str, str]) -> Character:
    look = {**_stored(character), **picks}
    return replace(character, choices=character.choices | {LOOK: dict(look)})


def reseeded(character: Character, seed: int) -> Character:
    """With nothing picked, and so a new look."""
    return replace(character, choices=character.choices | {LOOK: {_SEED: str(seed)}})


def renamed(character: Character, name: str) -> Character:
    """With the look that it had under its old name."""
    pinned = character.name not in ("", name) and _SEED not in _stored(character)
    same = with_picks(character, {_SEED: _seed(character)}) if pinned else character
    return replace(same, name=name)


def wearing(character: Character, body: str, dress: str, **held: str) -> Look:
    """`held` is its `weapon` and `shield`. An unarmed draft poses with its class's weapon."""
    bare = {} if character.began_at is None else {"weapon": NONE}
    return look_of(body, dress, _seed(character), picks_of(character) | bare | held)


def pictured(sheet: Sheet, character: Character, look: Look) -> Sheet:
    strays = (
        Finding(LOOK, f"“{it[:40]}” is not a choice for look.{part}, so it is ignored.")
        for part, it in picks_of(character).items()
        if it not in options()[part]
    )
    return replace(sheet, figure=look.figure, flags=(*sheet.flags, *strays))


def styled(words: str) -> JsonObject:
    """The choices for a look given as its parts, in the order of `PERSONAL`."""
    return {LOOK: dict(zip(PERSONAL, words.split(), strict=True))}
