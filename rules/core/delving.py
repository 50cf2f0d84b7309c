"""What a game gives to a maze: its rolls, knacks, wanderers, chests and curses."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.log import LogLine
from rules.dice import Dice

# What a hero rolls for.
Task = Literal[
    "notice", "search", "pick", "force", "sneak", "inspect", "disarm", "identify", "orient", "dodge"
]
# What a spell, a talent or an item does with no roll.
Knack = Literal[
    "light", "locate", "search", "unlock", "escape", "inspect", "identify", "float", "ward",
    "uncurse",
]  # fmt: skip
# These last for so many steps. The rest are done at once.
LASTING: tuple[Knack, ...] = ("light", "float", "ward")


class Means(NamedTuple):
    """One hero's way to do a knack. `cost` is in words, such as "3 mp" or "2 left".

    `strength` is the steps of a lasting knack, and otherwise 0. One that is `constant` is a
    lasting one that is never used: it works for as long as it has no `why_not`.
    """

    key: str
    name: str
    knack: Knack
    cost: str
    why_not: str
    strength: int
    constant: bool = False


class ChestTrap(NamedTuple):
    """`text` is what is seen when it goes off, and `warning` what it does, for the wary."""

    id: str
    name: str
    text: str
    warning: str


class Sprung(NamedTuple):
    """`heroes` are those who changed, by id, and `lines` tell who took what.

    The rest is the maze's to do: monsters come, the party is moved, or the treasure is ruined.
    """

    heroes: dict[str, Character]
    lines: tuple[LogLine, ...]
    alarm: bool = False
    teleport: bool = False
    spoiled: bool = False


class Find(NamedTuple):
    """`item` is a key of the `wares`. `guise` is how it looks, or empty if it is plain to see."""

    item: str
    guise: str
    cursed: bool


class Delving(Protocol):
    """Tasks are rolled with the game's usual check."""

    def stat(self, task: Task) -> str:
        """The key of its stat on a sheet."""

    def number(self, task: Task, depth: int) -> int:
        """The check's number at that depth."""

    def means(self, character: Character) -> Sequence[Means]: ...

    def use(self, character: Character, key: str) -> Character | Refusal:
        """The character once one of its `means` is paid for."""

    def wanderers(
        self,
        depth: int,
        party: Sequence[Character],
        dice: Dice,
        among: Sequence[str] = (),
        lair: bool = False,
    ) -> tuple[Foes, ...]:
        """A line-up for the depth and the party's size, from `among` if any are named.

        A `lair` holds a harder one.
        """

    def traps(self, depth: int) -> Sequence[ChestTrap]:
        """Those that a chest can have at that depth."""

    def spring(
        self, trap: str, depth: int, opener: str, heroes: Mapping[str, Character], dice: Dice
    ) -> Sprung:
        """`trap` is an id, and `opener` a key of `heroes`."""

    def find(self, depth: int, dice: Dice) -> Find: ...

    def camp_risk(self, heroes: Sequence[Character]) -> int:
        """How many times in a hundred monsters come upon a camp."""

    def ailments(self, character: Character) -> Sequence[str]:
        """The names of the ill effects that a temple would cure."""

    def cured(self, character: Character) -> Character: ...

    def curses(self, character: Character) -> Sequence[str]:
        """The `wares` keys of the cursed things that the character cannot take off."""

    def uncursed(self, character: Character) -> Character:
        """They fall into the pack, where they do nothing unless they are put on again."""
