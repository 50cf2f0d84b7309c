"""The builder's questions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.art import Figure
from rules.core.words import as_number

FEWER, MORE = "fewer", "more"


@dataclass(frozen=True, slots=True)
class Pick:
    """One change to a character. `code` is the game's own; `text` is what was typed with it."""

    code: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Button:
    """Sends the pick `code`, unless `closed` gives a reason. `says` is its name when spoken."""

    label: str
    code: str
    closed: str = ""
    says: str = ""
    pressed: bool = False


def figure(asked: str, now: int, span: tuple[int, int]) -> int | None:
    """What a pick asks for: a number, or one more or fewer than there is `now`.

    From a figure outside its span, one step leads back to the edge.
    """
    return _steps(now, span).get(asked, as_number(asked))


def _steps(now: int, span: tuple[int, int]) -> dict[str, int]:
    return {FEWER: min(now - 1, span[1]), MORE: max(now + 1, span[0])}


def stepper(
    code: str, name: str, now: int, span: tuple[int, int], why_not: Callable[[int], str]
) -> tuple[Button, ...]:
    """Minus and plus. They name no figure, so every tap counts however old its page is."""
    steps = zip("−+", _steps(now, span).items(), strict=True)
    return tuple(
        Button(sign, f"{code}:{way}", why_not(n), f"{name} {n}") for sign, (way, n) in steps
    )


@dataclass(frozen=True, slots=True)
class Option:
    """A row of a question. Tapping it sends `code`; a row with no code has only `buttons`."""

    id: str
    name: str
    code: str = ""
    tags: tuple[str, ...] = ()
    text: str = ""
    lines: tuple[str, ...] = ()
    value: str = ""
    picked: bool = False
    closed: str = ""
    recommended: bool = False
    origin: str = ""
    buttons: tuple[Button, ...] = ()
    figure: Figure | None = None


@dataclass(frozen=True, slots=True)
class Blank:
    """Something to type, sent as the `text` of the pick `code`.

    With a `button` it is sent by that button, and otherwise saved as it is typed.
    """

    code: str
    label: str
    value: str = ""
    hint: str = ""
    most: int = 200
    button: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """A game with a look of its own subclasses this, and draws it in its `question` template."""

    key: str
    label: str
    left: str = ""
    hint: str = ""
    options: tuple[Option, ...] = ()
    blanks: tuple[Blank, ...] = ()
    layout: Literal["cards", "chips", "rows"] = "cards"
    folded: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """`choices` are the keys that this step decides. A step that decides none shows the sheet.

    The questions of a `printed` one go on paper after the sheet, by the game's `printed` template.
    """

    key: str
    name: str
    hint: str
    choices: tuple[str, ...] = ()
    printed: bool = False


LEVEL_UP = Step("level-up", "Level up", "What this level brings.")
