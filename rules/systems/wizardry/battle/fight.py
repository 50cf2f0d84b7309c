"""The working copy on which one command is played out."""

from dataclasses import replace

from rules.core.combat.working_state import WorkingState
from rules.dice import Dice
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.library import Library


class Fight(WorkingState[Combatant]):
    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        super().__init__(state.combatants, state, dice)
        self.base, self.library = state, library

    @property
    def everyone(self) -> list[Combatant]:
        return list(self.all.values())

    def side(self, *, hero: bool) -> list[Combatant]:
        """Those of it who are standing and in sight."""
        return [it for it in self.all.values() if it.hero == hero and it.present]

    def group_of(self, monster: Combatant) -> list[Combatant]:
        return [it for it in self.side(hero=False) if it.kind == monster.kind]

    @property
    def goes_on(self) -> bool:
        return bool(self.side(hero=True) and self.side(hero=False))

    def state(self) -> State:
        return replace(
            self.base,
            combatants=tuple(self.all.values()),
            counted=self.counted,
            removed=self.removed,
        )
