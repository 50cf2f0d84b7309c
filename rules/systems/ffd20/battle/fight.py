"""The working copy on which one command is played out."""

from collections.abc import Callable
from dataclasses import replace

from rules.dice import Dice
from rules.shapes.events import Rolled
from rules.shapes.words import listed
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle.log import Line
from rules.systems.ffd20.battle.state import Combatant, Lasting, State
from rules.systems.ffd20.schema.effects import Inflict


class Fight:
    """Combatants are immutable, so hold on to an id and look it up again after any change."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.all = {each.id: each for each in state.order}
        self.round = state.round
        self.turn = state.turn
        self.ending = state.ending
        self.numbered = state.numbered
        self.hidden_count = state.hidden_count
        self.surprise = state.surprise
        self.dice = dice
        # The triggers that cannot fire again in this command: those under way, or used up.
        self.firing: set[tuple[str, str]] = set()
        self.lines: list[Line] = []

    def __getitem__(self, who: str) -> Combatant:
        return self.all[who]

    def put(self, combatant: Combatant) -> None:
        self.all[combatant.id] = combatant

    def state(self) -> State:
        counts = self.numbered, self.hidden_count
        order = tuple(self.all.values())
        return State(1, order, self.round, self.turn, self.ending, *counts, self.surprise)

    def sort(self) -> None:
        self.all = {each.id: each for each in sorted(self.all.values(), key=_place)}

    def say(self, who: str, words: str, tone: str = "", *rolls: Rolled, aside: str = "") -> None:
        """Tell everyone what a combatant does, or only the GM if it is hidden."""
        subject = self.all[who]
        self.lines.append(Line((subject,), (words,), not subject.hidden, tone, rolls, aside))

    def say_gained(self, who: str, new: Lasting) -> None:
        bearer, source, effect = self.all[who], self.all.get(new.source), new.effect
        deed = f"{describe.verb(effect)} {describe.brief(effect, new.name)}"
        line = Line((bearer,), (deed,), not bearer.hidden, "effect")
        self.lines.append(replace(line, until=describe.ending(effect), user=source))

    def announce(self, text: str, tone: str = "", *rolls: Rolled, public: bool = True) -> None:
        self.lines.append(Line((), (text,), public, tone, rolls))

    def whisper(self, text: str) -> None:
        self.announce(text, public=False)

    def drop_effects(self, who: str, ends: Callable[[Lasting], bool]) -> list[Lasting]:
        """End effects without a word, and return them."""
        bearer = self.all[who]
        if not bearer.lasting:
            return []
        ended = [each for each in bearer.lasting if ends(each)]
        if ended:
            self.put(replace(bearer, lasting=tuple(e for e in bearer.lasting if e not in ended)))
        return ended

    def end_effects(self, who: str, ends: Callable[[Lasting], bool]) -> None:
        ended = self.drop_effects(who, ends)
        if not ended:
            return
        self.say_freed(who, ended)
        others = [describe.brief(it.effect, it.name) for it in ended if it.effect.do != "condition"]
        if others:
            self.say(who, f"no longer has {listed(others, 'or')}", "quiet")

    def say_freed(self, who: str, ended: list[Lasting]) -> None:
        """Name the conditions that have ended, unless something else keeps them up."""
        gone = dict.fromkeys(
            describe.lingering(each.effect)
            for each in ended
            if isinstance(each.effect, Inflict) and not self.all[who].has(each.effect.condition)
        )
        if gone:
            self.say(who, f"is no longer {listed(gone, 'or')}", "quiet")


def _place(it: Combatant) -> tuple[int, int, int, bool]:
    """The unrolled come last."""
    if it.initiative is None:
        return 1, 0, 0, not it.friendly
    return 0, -it.initiative, *it.tie_breaker
