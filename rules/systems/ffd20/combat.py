"""Starting battles, and reading stored ones."""

from collections.abc import Mapping, Sequence

from rules.core import game
from rules.core.actions import Refusal
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat.battle import NO_SIDES, Foes, Progress
from rules.core.combat.battle import Battle as AnyBattle
from rules.core.combat.events import BattleOpened
from rules.core.content.entries import Encounter
from rules.dice import Dice
from rules.systems.ffd20 import staging
from rules.systems.ffd20.battle import roster, turns
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.state import State
from rules.systems.ffd20.battle.storage import STORAGE
from rules.systems.ffd20.library import Library


class Combat(game.Combat):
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
        empty = Battle(State(), self.library)
        fight = empty.fight(dice)
        if not party or not foes:
            return NO_SIDES
        if refusal := roster.admit(fight, party, foes):
            return refusal
        seen = [each.who for each in fight.all.values() if not (each.friendly or each.hidden)]
        fight.record(BattleOpened(tuple(seen)))
        if setup in (staging.PARTY_SURPRISED, staging.MONSTERS_SURPRISED):
            turns.surprise(fight, friendly=setup == staging.PARTY_SURPRISED)
        return empty.played_out(fight)

    def read_battle(self, snapshot: Snapshot) -> Battle:
        return Battle(STORAGE.read(snapshot), self.library)

    def weigh(self, party: Sequence[Character], foes: Sequence[Foes]) -> str:
        return staging.weigh(self.library, party, foes)

    def bounty(self, battle: AnyBattle) -> int:
        """Half the XP, which goes by level and rank, keeps a purse near a new hero's."""
        return battle.xp // 2
