"""Turning what people type into ids, numbers and clean text, and lists into sentences."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# What stands for a name that shows nothing, where it is too late to ask for another.
UNNAMED = "Unnamed"
# Each of these sets the direction of the text after it, beyond the end of the name that holds it.
DIRECTION_CONTROL = re.compile("[\u202a-\u202e\u2066-\u206f]")

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_CONTROL = re.compile(
    f"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufff9-\ufffb\ud800-\udfff]|{DIRECTION_CONTROL.pattern}"
)
# Unicode's "default ignorable" characters, which draw nothing. Some shape their neighbours, as in
# Persian and in emoji, so they are kept in a text but do not make one.
INVISIBLE = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u2065\u3164"
    "\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
)
# The blank Braille pattern is a space in all but name.
_BLANK = "\\s\u2800"
_VISIBLE = re.compile(f"[^{_BLANK}{INVISIBLE}]")
# The tags that follow a black flag say whose flag it is.
_IGNORED = re.compile(f"(\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f)|[{INVISIBLE}]")
# Every space, and the zero-width spaces and direction marks that copying adds at either end.
_PADDING = " \n\t\xa0\u061c\u1680\u202f\u205f\u2060\u3000" + "".join(
    map(chr, (*range(0x2000, 0x200C), 0x200E, 0x200F))
)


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


def abridged_list(words: Sequence[str], most: int, last: str = "and") -> str:
    """As in "Ann, Bo and 3 more"."""
    rest = [f"{len(words) - most:,} more"] if len(words) > most else []
    return listed([*words[:most], *rest], last)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice", 3: "three times", 4: "four times"}.get(count, f"{count} times")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def as_prose(text: str) -> str:
    """Typed text with plain line ends and no control characters. Empty if it shows nothing."""
    lines = re.sub("\r\n?|[\u2028\u2029]", "\n", text)
    plain = _CONTROL.sub("", _TERMINAL_CODE.sub("", lines)).strip(_PADDING)
    return plain if _VISIBLE.search(plain) else ""


def as_line(text: str) -> str:
    """For every name, title and label that someone gives."""
    return re.sub(r"[\n\t]+", " ", as_prose(text))


def is_unseen(text: str) -> bool:
    """Whether it has more than spaces in it, and still shows nothing."""
    return bool(text.strip()) and not as_prose(text)


def name_key(name: str) -> str:
    """The same for two names that differ only in case, spacing, encoding or what cannot be seen."""
    seen = _IGNORED.sub(r"\1", as_line(name))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).casefold())
    return re.sub(f"[{_BLANK}]+", " ", folded).strip()


def copy_name(name: str, longest: int) -> str:
    ending = " (copy)"
    return name[: longest - len(ending)] + ending


def distinct_name(name: str, taken: Iterable[str], longest: int) -> str:
    """`name`, or if that is taken the first of "Ann 2", "Ann 3" and so on that is not."""
    keys = set(map(name_key, taken))
    endings = ("", *(f" {number}" for number in range(2, len(keys) + 2)))
    tries = (name[: longest - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in tries if name_key(each) not in keys)


def printable(text: str) -> str:
    """With what a terminal would obey spelt out, in the way that JSON spells it."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
