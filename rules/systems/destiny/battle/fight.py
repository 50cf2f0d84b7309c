"""The working copy on which one command is played out."""

from dataclasses import replace

from rules.dice import Dice
from rules.shapes.events import Event, Rolled
from rules.systems.destiny.battle.state import Combatant, State


class Fight:
    """Combatants are immutable, so hold on to an id and look it up again after any change.

    `fired` is the triggers that have had their one go in this action, and `counters` is who is
    to strike back at whom once it is over. `held_up` is whom Events have delayed since then.
    """

    def __init__(self, state: State, dice: Dice) -> None:
        self.all = {each.id: each for each in state.combatants}
        self.track = {each.id: each for each in state.events}
        self.base = state
        self.dice = dice
        self.events: list[Event] = []
        self.fired: set[tuple[str, int]] = set()
        self.counters: list[tuple[str, str]] = []
        self.held_up: set[str] = set()

    def __getitem__(self, who: str) -> Combatant:
        return self.all[who]

    def put(self, combatant: Combatant) -> None:
        self.all[combatant.id] = combatant

    @property
    def now(self) -> int:
        return self.base.now

    @property
    def present(self) -> list[Combatant]:
        return [each for each in self.all.values() if each.present]

    def state(self) -> State:
        return replace(
            self.base, combatants=tuple(self.all.values()), events=tuple(self.track.values())
        )

    def count(self, name: str) -> int:
        """Secret things are counted under names of their own, so no number betrays them."""
        self.base = replace(self.base, counted=(*self.base.counted, name))
        return self.base.counted.count(name)

    def say(self, who: str, words: str, tone: str = "", *rolls: Rolled) -> None:
        """Tell everyone what a combatant does, or only the GM if it is hidden."""
        subject = self.all[who]
        self.events.append(Event(f"{subject.name} {words}.", not subject.hidden, tone, rolls))

    def confide(self, who: str, words: str, tone: str = "quiet") -> None:
        """For what would give a monster's numbers away."""
        subject = self.all[who]
        self.events.append(
            Event(f"{subject.name} {words}.", not (subject.secret or subject.hidden), tone)
        )

    def announce(self, text: str, tone: str = "", *, public: bool = True) -> None:
        self.events.append(Event(text, public, tone))
