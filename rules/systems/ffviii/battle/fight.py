"""The working copy on which one command is played out."""

from dataclasses import replace

from rules.core.combat.working_state import WorkingState
from rules.dice import Dice
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.library import Library


class Fight(WorkingState[Combatant]):
    """`base` is the rest of the state. Its own combatants, turn, round and ending are those from
    before the command."""

    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        super().__init__(state.combatants, state, dice)
        self.base, self.library = state, library
        self.turn, self.round, self.ending = state.turn, state.round, state.ending

    def state(self) -> State:
        return replace(
            self.base,
            combatants=tuple(self.all.values()),
            counted=self.counted,
            removed=self.removed,
            turn=self.turn,
            round=self.round,
            ending=self.ending,
        )

    def show_spells(self, monster: Combatant) -> None:
        """Let the players know what every monster of its kind holds."""
        if monster.kind not in self.base.spells_shown:
            self.base = replace(self.base, spells_shown=(*self.base.spells_shown, monster.kind))
