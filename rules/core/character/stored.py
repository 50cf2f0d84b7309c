"""A character as it is stored: choices and play state, never derived numbers."""

from dataclasses import dataclass, field
from typing import TypeAlias

from pydantic import JsonValue

from rules.core.house import USUAL, House
from rules.core.log import LogLine

JsonObject: TypeAlias = dict[str, JsonValue]

MAX_NAME = 80


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A GM's further part of a stat."""

    stat: str
    label: str
    value: int


@dataclass(frozen=True, slots=True)
class Character:
    """`choices` and `play` are the game's own; only the game looks inside them.

    `began_at` is the level at which the character was finished, and None for a draft. It fixes
    the starting budget, so that gaining a level later does not pay out a second one.
    `waivers` are the messages of the problems that a GM has let stand. `house` is the house
    rules of the table where it plays, or last played. `past` is from a level that the finished
    character has left to a `rules.core.levels.PastLevel`.
    """

    system: str
    name: str = ""
    level: int = 1
    choices: JsonObject = field(default_factory=dict)
    play: JsonObject = field(default_factory=dict)
    began_at: int | None = None
    adjustments: tuple[Adjustment, ...] = ()
    waivers: tuple[str, ...] = ()
    house: House = USUAL
    xp: int = 0
    past: JsonObject = field(default_factory=dict)

    def __hash__(self) -> int:
        """So that what is derived from a character can be cached. Never change one in place.

        Telling a few drafts of one hero apart is quicker than spelling out every choice.
        """
        return hash((self.name, self.level, len(self.choices), repr(self.play)))

    @property
    def called(self) -> str:
        return self.name or "Unnamed hero"


@dataclass(frozen=True, slots=True)
class Changed:
    """A character after a pick or an action, and what to tell the table about it."""

    character: Character
    lines: tuple[LogLine, ...] = ()
