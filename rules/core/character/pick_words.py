"""What a pick does, in a few words that can follow "Undo"."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.character.builder import FEWER, MORE, Pick
from rules.core.words import as_number

UNKNOWN = "a change"


class Phrase(NamedTuple):
    """`{}` in `words` is the name of the last of the pick's arguments that is among `names`.

    `names` holds names, or things that have one. A pick that names none of them is `otherwise`.
    """

    words: str
    names: Mapping[str, object] = {}
    otherwise: str = "dropping what is not in the rules"


def choosing(noun: str, names: Mapping[str, object]) -> Phrase:
    return Phrase(f"choosing the {noun} {{}}", names, f"clearing the {noun}")


def setting(names: Mapping[str, object]) -> Phrase:
    """For a figure, whether a pick gives it outright or steps it."""
    return Phrase("setting {}", names)


def shopping(items: Mapping[str, object], *, use: str) -> dict[str, Phrase]:
    """`use` is the game's verb for putting an item in use."""
    return {
        "buy": Phrase("buying {}", items),
        "sell": Phrase("selling {}", items),
        use: Phrase("putting {} in use", items),
    }


def worded(phrases: Mapping[str, Phrase], pick: Pick) -> str:
    verb, *arguments = pick.code.split(":")
    phrase = phrases.get(verb, Phrase(UNKNOWN))
    if not phrase.names:
        return phrase.words
    named = next((phrase.names[it] for it in reversed(arguments) if it in phrase.names), None)
    if named is None:
        return phrase.otherwise
    name, last = getattr(named, "name", named), arguments[-1]
    if phrase != setting(phrase.names):
        return phrase.words.format(name)
    steps = {MORE: f"raising {name}", FEWER: f"lowering {name}"}
    return steps.get(last, f"setting {name} to {as_number(last)}")
