"""What any game may find amiss in a character."""

from collections.abc import Container, Iterator

from rules.core.character.builder import Button
from rules.core.character.lenient import LenientModel
from rules.core.character.sheet import Finding
from rules.core.words import as_line, listed

_UNUSED = "“{}” is not one of this game's choices. It is kept but unused."


def unknown(noun: str, key: str, known: Container[str]) -> str:
    return "" if key in known else f"There is no {noun} “{key}”."


def unknown_choice(
    choice: str, key: str, known: Container[str], noun: str = ""
) -> Iterator[Finding]:
    """Its fix is the pick whose verb is `choice`, with no argument."""
    if key and (reason := unknown(noun or choice, key, known)):
        yield Finding(choice, reason, Button("Clear it", f"{choice}:"))


def unused_keys(model: LenientModel, within: str = "", wording: str = _UNUSED) -> Iterator[Finding]:
    """`within` is the choice that holds `model`, unless that is the whole of the choices."""
    for key in model.model_extra or ():
        yield Finding(within or key, wording.format(as_line(key)))


def still_needs(*needs: tuple[str, object]) -> str:
    """Each need is its name, and what the hero has for it."""
    missing = [name for name, found in needs if not found]
    return f"This hero still needs {listed(missing)}." if missing else ""
