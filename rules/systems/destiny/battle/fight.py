"""The working copy on which one command is played out."""

from rules.dice import Dice
from rules.shapes.fighting import Melee
from rules.shapes.records import replace
from rules.systems.destiny.battle.state import Combatant, State


class Fight(Melee[Combatant]):
    """`fired` is the triggers that have had their one go in this action.

    `counters` is who is to strike back at whom once it is over, and `held_up` is whom Events have
    delayed since then.
    """

    def __init__(self, state: State, dice: Dice, told: bool = True) -> None:
        super().__init__(state.combatants, state.counted, dice, told)
        self.track = {each.id: each for each in state.events}
        self.base, self.now = state, state.now
        self.fired: set[tuple[str, int]] = set()
        self.counters: list[tuple[str, str]] = []
        self.held_up: set[str] = set()

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.all.values() if not (each.hidden or each.out)]

    def state(self) -> State:
        combatants, events = tuple(self.all.values()), tuple(self.track.values())
        return replace(
            self.base, now=self.now, combatants=combatants, events=events, counted=self.counted
        )
