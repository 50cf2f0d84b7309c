"""The character file, which the browser and the command line both read and write."""

import json
import re
from dataclasses import asdict
from typing import Annotated

from pydantic import Field, JsonValue, ValidationError

from rules import systems
from rules.errors import Unreadable
from rules.shapes.character import MAX_NAME, Adjustment, Character, JsonObject
from rules.shapes.content import first_fault
from rules.shapes.game import Game
from rules.shapes.house import House, switched
from rules.shapes.lenient import Count, LenientModel, Name, Prose, Several, Whole
from rules.shapes.levels import MAX_XP
from rules.shapes.words import as_line, as_number

FORMAT = 1
MAX_BYTES = 200_000
MAX_DEPTH = 20
MAX_ADJUSTMENTS = 50
_MAX_DIGITS = 100
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP = "The file is nested more than {} deep."
_TOO_LONG = "The file holds a number that is too long to read."


class _Adjustment(LenientModel):
    stat: Annotated[Prose, Field(max_length=100)]
    label: Annotated[Prose, Field(max_length=100)]
    value: Annotated[Whole, Field(ge=-9999, le=9999)]


class _File(LenientModel):
    system: Name
    name: Annotated[Prose, Field(max_length=MAX_NAME)] = ""
    level: Whole = 1
    choices: JsonObject = {}
    play: JsonObject = {}
    began_at: Whole | None = None
    adjustments: Annotated[Several[_Adjustment], Field(max_length=MAX_ADJUSTMENTS)] = ()
    waivers: Annotated[Several[Prose], Field(max_length=MAX_ADJUSTMENTS)] = ()
    house_rules: JsonObject = {}
    xp: Annotated[Count, Field(le=MAX_XP)] = 0


def read_character(data: bytes) -> Character:
    return character_from(read_json(data))


def character_from(raw: JsonObject) -> Character:
    check_format(raw, "a character")
    try:
        file = _File.model_validate(raw)
    except ValidationError as error:
        raise Unreadable(f"In the file, {first_fault(error)}") from None
    game = systems.game(file.system)
    for level in (file.level, 1 if file.began_at is None else file.began_at):
        if not 1 <= level <= game.MAX_LEVEL:
            raise Unreadable(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}, not {level}.")
    character = Character(
        system=game.KEY,
        name=as_line(file.name),
        level=file.level,
        choices=file.choices,
        play=file.play,
        began_at=file.began_at,
        adjustments=tuple(Adjustment(it.stat, it.label, it.value) for it in file.adjustments),
        waivers=file.waivers,
        house=house_from(game, file.house_rules),
        xp=file.xp,
    )
    return game.tidy(character)


def house_from(game: Game, given: JsonObject) -> House:
    lists = {key: it if isinstance(it, list) else [it] for key, it in given.items()}
    found = switched(game.SWITCHES, {key: list(map(str, it)) for key, it in lists.items()})
    if isinstance(found, str):
        raise Unreadable(f"In the file, house_rules: {found}")
    return found


def write_character(character: Character) -> JsonObject:
    optional: JsonObject = {
        "play": character.play,
        "began_at": character.began_at,
        "adjustments": [asdict(each) for each in character.adjustments],
        "waivers": list(character.waivers),
        "house_rules": {key: list(values) for key, values in character.house.changed},
        "xp": character.xp,
    }
    return {
        "format": FORMAT,
        "system": character.system,
        "name": character.name,
        "level": character.level,
        "choices": character.choices,
        **{key: value for key, value in optional.items() if value},
    }


def as_file(character: Character) -> str:
    return json.dumps(write_character(character), indent=2, ensure_ascii=False) + "\n"


def read_json(data: bytes) -> JsonObject:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is over the limit of {MAX_BYTES // 1000} kB.")
    return parse_json(data, MAX_DEPTH)


def parse_json(data: bytes, deepest: int) -> JsonObject:
    text = _decoded(data).lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if not text:
        raise Unreadable("The file is empty.")
    try:
        raw: JsonValue = json.loads(
            text, object_pairs_hook=_without_repeats, parse_int=_integer, parse_constant=_constant
        )
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_fault(error)) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP.format(deepest)) from None
    if not isinstance(raw, dict):
        raise Unreadable("The file must hold one JSON object, in { }.")
    _check_values(raw, 0, deepest)
    return raw


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """The parser stops at the start of an unfinished word, so a cut is a fault in the last one."""
    in_last_word = not any(mark in error.doc[error.pos :] for mark in ",:{}[]\n")
    unfinished = error.msg.startswith("Unterminated") or (
        in_last_word and error.msg != "Extra data"
    )
    if unfinished and error.doc.lstrip().startswith("{"):
        return f"The file is cut off before its end, on line {error.lineno}."
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"The file is not valid JSON: {cause} (line {error.lineno}, column {error.colno})."


def _decoded(data: bytes) -> str:
    """UTF-8, 16 or 32; failing those, what Notepad calls ANSI."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise Unreadable("The file is cut off before its end.") from None
        if encoding == "utf-8" and data.lstrip().startswith(b"{"):
            return data.decode("cp1252", "replace")
        raise Unreadable("The file is not text. Save it as UTF-8 JSON.") from None


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> JsonObject:
    found: JsonObject = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Unreadable(f"The file gives “{key[:40]}” twice, with different values.")
    return found


def _integer(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise Unreadable(_TOO_LONG)
    return int(digits)


def _constant(name: str) -> None:
    raise Unreadable(f"The file holds {name}, which is not a number.")


def _check_values(value: JsonValue, depth: int, deepest: int) -> None:
    """Unknown keys are stored as they are, so they must hold only what every database takes."""
    if depth > deepest:
        raise Unreadable(_TOO_DEEP.format(deepest))
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            _check_values(each, depth + 1, deepest)
    elif isinstance(value, str) and _NOT_TEXT.search(value):
        raise Unreadable("The file holds a character that is not text.")
    elif isinstance(value, float) and abs(value) == float("inf"):
        raise Unreadable(_TOO_LONG)


def check_format(raw: JsonObject, kind: str) -> None:
    given = next((value for key, value in raw.items() if key.strip().lower() == "format"), None)
    if given is None:
        raise Unreadable(f'This is not {kind} file: it has no "format".')
    number = as_number(given) if isinstance(given, str) else given
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise Unreadable(f'The file\'s "format" must be a number, such as {FORMAT}.')
    if number != FORMAT:
        raise Unreadable(
            f"The file is in format {str(given)[:20]}, and this version of fftable reads format "
            f"{FORMAT}. A later format needs a later fftable."
        )
