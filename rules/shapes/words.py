"""Turning what people type into ids and numbers, and lists into sentences."""

import re
import unicodedata
from collections.abc import Iterable

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")


def as_id(text: str) -> str:
    """`" Black Mage "` and `"black_mage"` are both `black-mage`."""
    plain = re.sub("['’\ufeff\u200b]", "", unicodedata.normalize("NFKC", text)).casefold()
    return re.sub(r"[\s_\-–]+", "-", plain.strip())


def as_number(text: str) -> int | None:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    return int(plain) if re.fullmatch(r"[-+]?[0-9]{1,9}", plain) else None


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def as_prose(text: str) -> str:
    """Typed text with plain line ends, and without the control characters that databases refuse."""
    lines = re.sub(r"\r\n?", "\n", text)
    return _CONTROL.sub("", _COLOUR_CODE.sub("", lines)).strip()


def as_line(text: str) -> str:
    return re.sub(r"[\n\t]+", " ", as_prose(text))
