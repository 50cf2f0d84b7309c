"""Starting battles, and reading stored ones."""

from collections.abc import Mapping, Sequence

from rules.core import game
from rules.core.actions import Refusal
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat.battle import NO_SIDES, Foes, Progress
from rules.core.combat.battle import Battle as AnyBattle
from rules.core.combat.deployment import Deployment
from rules.core.combat.events import BattleOpened
from rules.core.content.entries import Encounter
from rules.dice import Dice
from rules.grid.squares import Square
from rules.systems.ffd20 import staging
from rules.systems.ffd20.battle import roster, turns
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.mapped import standing
from rules.systems.ffd20.battle.mapped.board import Board
from rules.systems.ffd20.battle.mapped.events import ExploringBegan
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
        return self._open(State(), party, foes, dice, setup)

    def start_on_map(
        self,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        deployment: Deployment,
        setup: str = "",
    ) -> Progress | Refusal:
        on = deployment.map
        board = Board(on, tuple(sorted(on.open_doors)), on.fog, exploring=deployment.exploring)
        return self._open(State(board=board), party, foes, dice, setup, deployment.party_at)

    def _open(
        self,
        state: State,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        setup: str,
        party_at: Sequence[Square] = (),
    ) -> Progress | Refusal:
        empty = Battle(state, self.library)
        fight = empty.fight(dice)
        if not party or not (foes or state.exploring):
            return NO_SIDES
        if refusal := roster.admit(fight, party, foes, party_at):
            return refusal
        standing.tidy(fight)
        seen = [each.who for each in fight.all.values() if not (each.friendly or each.hidden)]
        exploring = fight.board and fight.board.exploring
        # The opening stands for the appearance of those who are in sight from the start.
        fight.events = [
            ExploringBegan(fight.field.map.name) if exploring else BattleOpened(tuple(seen))
        ]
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
