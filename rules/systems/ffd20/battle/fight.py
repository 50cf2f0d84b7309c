"""The working copy on which one command is played out."""

from collections.abc import Callable
from dataclasses import replace

from rules.dice import Dice
from rules.shapes.events import Event, Rolled
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle.state import Combatant, Lasting, State


class Fight:
    """Combatants are immutable, so hold on to an id and look it up again after any change."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.all = {each.id: each for each in state.order}
        self.round = state.round
        self.turn = state.turn
        self.ending = state.ending
        self.numbered = state.numbered
        self.hidden_count = state.hidden_count
        self.dice = dice
        self.events: list[Event] = []

    def __getitem__(self, who: str) -> Combatant:
        return self.all[who]

    def put(self, combatant: Combatant) -> None:
        self.all[combatant.id] = combatant

    def state(self) -> State:
        order = tuple(self.all.values())
        return State(1, order, self.round, self.turn, self.ending, self.numbered, self.hidden_count)

    def sort(self) -> None:
        """A tie goes to the higher initiative bonus, then to the party."""
        ranked = sorted(
            self.all.values(),
            key=lambda each: (
                (1, 0, 0, not each.friendly)
                if each.initiative is None
                else (0, -each.initiative, -each.block.initiative.value, not each.friendly)
            ),
        )
        self.all = {each.id: each for each in ranked}

    def say(self, who: str, words: str, tone: str = "", *rolls: Rolled, aside: str = "") -> None:
        """Tell everyone what a combatant does, or only the GM if it is hidden."""
        subject = self.all[who]
        self.events.append(
            Event(f"{subject.name} {words}.", not subject.hidden, tone, rolls, aside)
        )

    def announce(self, text: str, tone: str = "") -> None:
        self.events.append(Event(text, public=True, tone=tone))

    def whisper(self, text: str) -> None:
        self.events.append(Event(text))

    def end_effects(
        self, who: str, ends: Callable[[Lasting], bool], *, quietly: bool = False
    ) -> None:
        bearer = self.all[who]
        ended = [each for each in bearer.lasting if ends(each)]
        if not ended:
            return
        self.put(replace(bearer, lasting=tuple(e for e in bearer.lasting if e not in ended)))
        for each in () if quietly else ended:
            label = describe.lingering(each.effect)
            is_condition = describe.verb(each.effect) == "is"
            self.say(
                who, f"is no longer {label}" if is_condition else f"no longer has {label}", "quiet"
            )
