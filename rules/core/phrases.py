"""Names as they stand in a story: "the Bomb", "three Silver Wolves"."""

import re

from rules.core.words import listed

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ENDINGS = (
    (r"(?<=[Mm])an$", "en"),
    (r"(?<=l)f$|(?<=[Tt]hie)f$|(?<=lea|war)f$|(?<=ni)fe$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=ss|us|ch|sh)$|(?<=[xz])$", "es"),
    (r"(?<!s)$", "s"),
)
_REGULAR = ("shaman", "talisman", "human")


def plural(name: str) -> str:
    """What follows the noun stays as it is, as in "Potions of Haste" and "Daggers +1"."""
    noun, *rest = re.split(r"( of | [+(])", name, maxsplit=1)
    if noun.lower().endswith(_REGULAR):
        return "".join((noun, "s", *rest))
    changed = (re.sub(ending, new, noun, count=1) for ending, new in _ENDINGS)
    return "".join((next((each for each in changed if each != noun), noun), *rest))


def the(name: str) -> str:
    """A name such as "Marta's key" or "A torn map" needs no article."""
    if re.match(r"(?i)(the|an?) ", name):
        return name[0].lower() + name[1:]
    return name if re.match(r"\w+['’]s | ?\w+ the ", name) else f"the {name}"


def some(name: str, count: int, several: str = "") -> str:
    """`several` is for a name whose plural follows no rule."""
    if count == 1:
        return the(name)
    return f"{_NUMBERS[count - 2] if count <= 10 else f'{count:,}'} {several or plural(name)}"


def few(phrases: list[str], most: int = 6) -> str:
    return listed(phrases if len(phrases) <= most else [*phrases[:most], "more"])


def ended(text: str) -> str:
    return text if text.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{text}."
