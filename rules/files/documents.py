"""What every file that people bring is read through: its text, its JSON and its format number."""

import json
import re
from collections.abc import Mapping
from math import inf
from typing import TypeVar

from charset_normalizer import from_bytes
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
NOT_TEXT = "The file is not text, or is cut off before its end. Save it as UTF-8 {}."
EXTRA = "there is more after the end"
NO_OBJECT = "The file must hold one JSON object, in { }."
# A campaign's log holds the totals of rolls, and one can be nearly as long as its notation.
_MAX_DIGITS = MAX_LENGTH
_NOT_STORABLE = re.compile("[\0\ud800-\udfff]")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_NOT_ASCII = re.compile(r"[^\t\n\r -~]")
# Nothing, or a word or a text that stops short.
_UNFINISHED = re.compile(r'[^][{}:,\n]*+|"(?:[^"\\\n]++|\\.)*+\\?')
# What people write that JSON does not allow, by how the text goes on from the fault.
_SLIPS = {
    ("//", "/*", "#"): "it cannot hold a comment",
    ("“", "”", "‘", "'"): 'only straight double quotes, ", can go round a text',
    ("}", "]"): "a value or a bracket is missing, or there is a comma after the last one",
}

T = TypeVar("T")


def text_of(data: bytes, language: str) -> str:
    """Without what editors add at either end, and the fence that comes from a web page."""
    text = data.decode(encoding_of(data, language))
    text = text.lstrip("\ufeff").rstrip("\x1a \t\r\n")
    if text.startswith("```"):
        text = re.sub(r"\A```\w*", "", text).removesuffix("```").rstrip()
    if not text:
        raise Unreadable(EMPTY)
    return text


def encoding_of(data: bytes, language: str) -> str:
    """JSON and TOML are mostly ASCII, which says more of a short file than likeness to prose."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)
    if not readings:
        raise Unreadable(NOT_TEXT.format(language))
    return min(readings, key=lambda each: _NOT_ASCII.subn("", str(each))[1]).encoding


def parse_json(data: bytes, deepest: int) -> JsonObject:
    text = text_of(data, "JSON")
    try:
        raw, end = DECODER.raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        rest, in_object = text[error.pos :], text.lstrip().startswith("{")
        told = syntax_fault(error.msg, rest, (error.lineno, error.colno), in_object=in_object)
        raise Unreadable(told) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP.format(deepest)) from None
    if not isinstance(raw, dict):
        raise Unreadable(NO_OBJECT)
    if rest := text[end:].lstrip():
        extra = json.JSONDecodeError(EXTRA, text, len(text) - len(rest))
        raise Unreadable(syntax_fault(EXTRA, rest, (extra.lineno, extra.colno), in_object=False))
    check_values(raw, 0, deepest)
    return raw


def values_in(text: str) -> int:
    """How many values some JSON can hold at most, without parsing it."""
    return sum(map(text.count, ",[{"))


def syntax_fault(cause: str, rest: str, place: tuple[int, int], *, in_object: bool) -> str:
    """`rest` is the text from the fault on, and `place` is its line and column.

    The parser stops at the start of an unfinished word, so a cut is a fault in the last one.
    """
    line, column = place
    if in_object and _UNFINISHED.fullmatch(rest.rstrip()):
        return f"The file is cut off before its end, on line {line}."
    cause = next((it for marks, it in _SLIPS.items() if rest.startswith(marks)), cause)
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
    elif isinstance(value, str) and _NOT_STORABLE.search(value):
        raise Unreadable("The file holds a character that is not text.")
    elif isinstance(value, float) and abs(value) == inf:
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
