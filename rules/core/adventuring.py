"""What differs from game to game in an adventure: skills, traps, treasure and equipping."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from rules.core.actions import Command
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.clock import Rest
from rules.core.combat.bounty import weight_of
from rules.core.content.creatures import Creature
from rules.core.content.packs import Pack
from rules.core.delving import Delving
from rules.core.house import House


class Ability(NamedTuple):
    """A skill or a defence, and the key of its stat on a sheet."""

    name: str
    stat: str


class Rating(NamedTuple):
    level: int
    boss: bool


class Adventuring(Protocol):
    """Skills are rolled with the game's usual check."""

    # What a trap can attack, by id.
    DEFENCES: Mapping[str, Ability]
    # The least and the most that the usual check's number can be.
    NUMBERS: tuple[int, int]
    # What a point counts for in comparing gear, for stats that are not among a sheet's tiles.
    WORTH: Mapping[str, float] = {}
    # The short rest that a party takes after a battle, if the game has one.
    BREATHER: Rest | None = None
    # The tracker by which a hero heals after that rest, as often as it is open.
    RECOVERY: Command | None = None

    # The game's content folder, and the home-made entries that are laid over it.
    folder: Path
    pack: Pack
    # In a game that has a maze.
    delving: Delving | None = None

    @property
    def skills(self) -> Mapping[str, Ability]: ...

    @property
    def monsters(self) -> Mapping[str, Creature]: ...

    def fixed_number(self, difficulty: str, level: int) -> int | None:
        """None where the number for a difficulty comes from the party's odds."""
        return None

    def trap_attack(self, house: House, level: int) -> tuple[Check, int]:
        """The check with which a trap attacks, and its usual value at that level."""

    def rating(self, monster: str) -> Rating: ...

    def threat(self, monster: str) -> int:
        """What one counts for beside the others, when foes are scaled to a party."""
        level, boss = self.rating(monster)
        return weight_of(level, boss=boss)

    def hoard(self, level: int) -> int:
        """The money in an average chest."""

    def is_gear(self, key: str) -> bool:
        """Whether one of the `wares` is worn or wielded."""

    def in_use(self, character: Character) -> Collection[str]:
        """The keys of the gear that counts for the character."""

    def damage_table(self, character: Character) -> Sequence[int]:
        """Of the weapon in hand, in a game whose sheet has no stat for a weapon's own damage."""
        return ()

    def equipping(self, character: Character, key: str) -> Pick:
        """The builder's pick that puts gear from the pack to use."""
