"""The working copy on which one command is played out."""

from rules.core.combat.working_state import WorkingState
from rules.dice import Dice
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.library import Library


class Fight(WorkingState[Combatant]):
    """`fired` is the triggers that have had their one go in this action, `chain` of them under way.

    `counters` is who is to strike back at whom once it is over, and `held_up` is whom Events have
    delayed since then.
    """

    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        WorkingState.__init__(self, state.combatants, state.counted, dice)
        self.library = library
        self.track = {each.id: each for each in state.events} if state.events else {}
        self.base, self.now = state, state.now
        self.fired: tuple[tuple[str, int], ...] = ()
        self.chain = 0
        self.counters: tuple[tuple[str, str], ...] = ()
        self.held_up: tuple[str, ...] = ()

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.all.values() if not (each.hidden or each.out)]

    def state(self) -> State:
        base = self.base
        return State(
            tuple(self.all.values()),
            tuple(self.track.values()),
            base.begun,
            self.now,
            base.setup,
            base.ending,
            self.counted,
            base.outlasted,
            base.began,
            base.removed,
        )
