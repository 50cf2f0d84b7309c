"""What every file that people bring is read through: its text, its JSON and its format number."""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TypeVar

from pydantic import JsonValue

from rules.core.character.stored import JsonObject
from rules.core.words import as_number
from rules.dice.notation import MAX_LENGTH
from rules.errors import Unreadable

FORMAT = 1
TOO_DEEP = "The file is nested more than {} deep."
TOO_LONG = "The file holds a number that is too long to read."
EMPTY = "The file is empty."
CUT_OFF = "The file is cut off before its end."
NO_OBJECT = "The file must hold one JSON object, in { }."
# A campaign's log holds the totals of rolls, and one can be nearly as long as its notation.
_MAX_DIGITS = MAX_LENGTH
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# What people write that JSON does not allow, by how the text goes on from the fault.
_SLIPS = {
    ("//", "/*", "#"): "it cannot hold a comment",
    ("“", "”", "‘", "'"): 'only straight double quotes, ", can go round a text',
    ("}", "]"): "a value is missing, or there is a comma after the last one",
}

T = TypeVar("T")


def text_of(data: bytes, language: str) -> str:
    """Without what editors add at either end, and the fence that comes from a web page."""
    text = data.decode(encoding_of([data], language), "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if text.startswith("```"):
        text = re.sub(r"\A```\w*", "", text).removesuffix("```").rstrip()
    if not text:
        raise Unreadable(EMPTY)
    return text


def encoding_of(chunks: Iterable[bytes], language: str) -> str:
    """UTF-8, 16 or 32; failing those, what Notepad calls ANSI."""
    rest = iter(chunks)
    first = next(rest, b"")
    encoding = json.detect_encoding(first)
    try:
        deque(codecs.iterdecode(chain([first], rest), encoding), 0)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise Unreadable(CUT_OFF) from None
        if encoding == "utf-8" and b"format" in first.lower() and b"\0" not in first:
            return "cp1252"
        raise Unreadable(f"The file is not text. Save it as UTF-8 {language}.") from None
    return encoding


def parse_json(data: bytes, deepest: int) -> JsonObject:
    text = text_of(data, "JSON")
    try:
        raw: JsonValue = DECODER.decode(text)
    except json.JSONDecodeError as error:
        rest, is_object = text[error.pos :], text.lstrip().startswith("{")
        told = syntax_fault(error.msg, rest, (error.lineno, error.colno), is_object=is_object)
        raise Unreadable(told) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP.format(deepest)) from None
    if not isinstance(raw, dict):
        raise Unreadable(NO_OBJECT)
    check_values(raw, 0, deepest)
    return raw


def values_in(text: str) -> int:
    """How many values some JSON can hold at most, without parsing it."""
    return sum(map(text.count, ",[{"))


def syntax_fault(cause: str, rest: str, place: tuple[int, int], *, is_object: bool) -> str:
    """`rest` is the text from the fault on, and `place` is its line and column.

    The parser stops at the start of an unfinished word, so a cut is a fault in the last one.
    """
    line, column = place
    in_last_word = not any(mark in rest.rstrip() for mark in ",:{}[]\n")
    if is_object and (cause.startswith("Unterminated") or (in_last_word and cause != "Extra data")):
        return f"The file is cut off before its end, on line {line}."
    if cause.startswith("Expecting") and "delimiter" not in cause:
        cause = next((it for marks, it in _SLIPS.items() if rest.startswith(marks)), cause)
    cause = cause.removesuffix(" at").removesuffix(" starting")
    return f"The file is not valid JSON: {cause} (line {line}, column {column})."


def without_repeats(pairs: list[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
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


DECODER = json.JSONDecoder(
    object_pairs_hook=without_repeats, parse_int=_integer, parse_constant=_constant
)


def check_values(value: JsonValue, depth: int, deepest: int) -> None:
    """Unknown keys are stored as they are, so they must hold only what every database takes."""
    if depth > deepest:
        raise Unreadable(TOO_DEEP.format(deepest))
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            check_values(each, depth + 1, deepest)
    elif isinstance(value, str) and _NOT_TEXT.search(value):
        raise Unreadable("The file holds a character that is not text.")
    elif isinstance(value, float) and abs(value) == float("inf"):
        raise Unreadable(TOO_LONG)


def check_format(raw: Mapping[str, object], kind: str) -> None:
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
