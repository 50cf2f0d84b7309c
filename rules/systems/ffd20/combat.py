"""Starting battles, and reading stored ones."""

from collections.abc import Mapping, Sequence

from rules.core.actions import Refusal
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle as AnyBattle
from rules.core.combat.battle import Foes, Progress
from rules.core.content.entries import Encounter
from rules.dice import Dice
from rules.systems.ffd20 import staging
from rules.systems.ffd20.battle.battle import Battle, start
from rules.systems.ffd20.battle.storage import STORAGE
from rules.systems.ffd20.library import Library


class Combat:
    STAGING = staging.STAGING

    def __init__(self, library: Library) -> None:
        self.library = library

    def start(
        self,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        ready: Encounter | None = None,
        setup: str = "",
    ) -> Progress | Refusal:
        return start(self.library, party, foes, dice, setup)

    def read_battle(self, snapshot: Snapshot) -> Battle:
        return Battle(STORAGE.read(snapshot), self.library)

    def weigh(self, party: Sequence[Character], foes: Sequence[Foes]) -> str:
        return staging.weigh(self.library, party, foes)

    def bounty(self, battle: AnyBattle) -> int:
        """Half the XP, which goes by level and rank, keeps a purse near a new hero's."""
        return battle.xp // 2
