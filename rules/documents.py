"""What every file that people bring is read through: its text, its JSON and its format number."""

import json
import re

from pydantic import JsonValue

from rules.dice.notation import MAX_LENGTH
from rules.errors import Unreadable
from rules.shapes.character import JsonObject
from rules.shapes.words import as_number

FORMAT = 1
TOO_DEEP = "The file is nested more than {} deep."
TOO_LONG = "The file holds a number that is too long to read."
# A campaign's log holds the totals of rolls, and one can be nearly as long as its notation.
_MAX_DIGITS = MAX_LENGTH
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def text_of(data: bytes, language: str) -> str:
    """Without what editors add at either end, and the fence that comes from a web page."""
    text = _decoded(data, language).lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if text.startswith("```"):
        text = re.sub(r"\A```\w*", "", text).removesuffix("```").rstrip()
    if not text:
        raise Unreadable("The file is empty.")
    return text


def _decoded(data: bytes, language: str) -> str:
    """UTF-8, 16 or 32; failing those, what Notepad calls ANSI."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise Unreadable("The file is cut off before its end.") from None
        if encoding == "utf-8" and b"format" in data.lower() and b"\0" not in data:
            return data.decode("cp1252", "replace")
        raise Unreadable(f"The file is not text. Save it as UTF-8 {language}.") from None


def parse_json(data: bytes, deepest: int) -> JsonObject:
    text = text_of(data, "JSON")
    try:
        raw: JsonValue = json.loads(
            text, object_pairs_hook=_without_repeats, parse_int=_integer, parse_constant=_constant
        )
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_fault(error)) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP.format(deepest)) from None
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


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> JsonObject:
    found: JsonObject = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Unreadable(f"The file gives “{key[:40]}” twice, with different values.")
    return found


def _integer(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise Unreadable(TOO_LONG)
    return int(digits)


def _constant(name: str) -> None:
    raise Unreadable(f"The file holds {name}, which is not a number.")


def _check_values(value: JsonValue, depth: int, deepest: int) -> None:
    """Unknown keys are stored as they are, so they must hold only what every database takes."""
    if depth > deepest:
        raise Unreadable(TOO_DEEP.format(deepest))
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            _check_values(each, depth + 1, deepest)
    elif isinstance(value, str) and _NOT_TEXT.search(value):
        raise Unreadable("The file holds a character that is not text.")
    elif isinstance(value, float) and abs(value) == float("inf"):
        raise Unreadable(TOO_LONG)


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
