"""The working copy on which one command is played out."""

from dataclasses import replace

from rules.core.combat.events import Moved
from rules.core.combat.working_state import WorkingState
from rules.dice import Dice
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.library import Library


class Fight(WorkingState[Combatant]):
    """`fired` is the triggers that have had their one go in this action, `chain` of them under way.

    `counters` is who is to strike back at whom once it is over, and `held_up` is whom Events have
    delayed since then.
    """

    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        super().__init__(state.combatants, state, dice)
        self.library = library
        self.track = {each.id: each for each in state.markers}
        self.base, self.now = state, state.now
        self.fired: set[tuple[str, int]] = set()
        self.chain = 0
        self.counters: list[tuple[str, str]] = []
        self.held_up: set[str] = set()

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.all.values() if each.present]

    def move(self, who: str, square: Square) -> None:
        """For a move that is part of something else, such as an advance."""
        if square != self[who].square:
            self.put(replace(self[who], square=square))
            self.record(Moved(self[who].who, square.key))

    def state(self) -> State:
        return replace(
            self.base,
            combatants=tuple(self.all.values()),
            markers=tuple(self.track.values()),
            now=self.now,
            counted=self.counted,
            removed=self.removed,
        )
