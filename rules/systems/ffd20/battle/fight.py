"""The working copy on which one command is played out."""

from collections.abc import Callable

from rules.core.combat.bounds import Allowance
from rules.core.log import Rolled
from rules.core.words import listed
from rules.dice import Dice
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle.log import Line
from rules.systems.ffd20.battle.state import Combatant, Lasting, State, state_of
from rules.systems.ffd20.library import Library


class Fight:
    """Combatants are immutable, so hold on to an id and look it up again after any change.

    Nobody will read the log unless it is `told`, so what only the log needs may then be skipped.
    """

    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        self.library = library
        self.all = state.all.copy()
        self.round = state.round
        self.turn = state.turn
        self.ending = state.ending
        self.numbered = state.numbered
        self.hidden_count = state.hidden_count
        self.surprise = state.surprise
        self.removed = state.removed
        self.dice, self.told = dice, True
        # The triggers that cannot fire again in this command: those under way, or used up.
        self.firing: tuple[tuple[str, str, str], ...] = ()
        self.fallen: set[str] = set()
        self.allowance = Allowance()
        self.lines: list[Line] = []

    def put(self, combatant: Combatant) -> None:
        self.all[combatant.id] = combatant

    def state(self) -> State:
        """The fight is finished with, for the state takes its combatants over."""
        return state_of(
            {
                "order": tuple(self.all.values()),
                "round": self.round,
                "turn": self.turn,
                "ending": self.ending,
                "numbered": self.numbered,
                "hidden_count": self.hidden_count,
                "surprise": self.surprise,
                "removed": self.removed,
                "all": self.all,
            }
        )

    def sort(self) -> None:
        self.all = {each.id: each for each in sorted(self.all.values(), key=_place)}

    def say(self, who: str, words: str, tone: str = "", *rolls: Rolled, aside: str = "") -> None:
        """Tell everyone what a combatant does, or only the GM if it is hidden."""
        if self.told:
            subject = self.all[who]
            self.lines.append(Line((subject,), (words,), not subject.hidden, tone, rolls, aside))

    def say_gained(self, who: str, new: Lasting) -> None:
        bearer, source = self.all[who], self.all.get(new.source)
        deed = f"{describe.verb(new.effect)} {describe.brief(new.effect, new.name)}"
        until = describe.ending(new.effect)
        self.lines.append(
            Line((bearer,), (deed,), not bearer.hidden, "effect", (), "", until, source)
        )

    def announce(self, text: str, tone: str = "", *rolls: Rolled, public: bool = True) -> None:
        if self.told:
            self.lines.append(Line((), (text,), public, tone, rolls))

    def whisper(self, text: str) -> None:
        self.announce(text, public=False)

    def drop_effects(self, who: str, ends: Callable[[Lasting], bool]) -> list[Lasting]:
        """End effects without a word, and return them."""
        bearer = self.all[who]
        ended: list[Lasting] = []
        kept: list[Lasting] = []
        for each in bearer.lasting:
            (ended if ends(each) else kept).append(each)
        if ended:
            self.all[who] = bearer.with_lasting(tuple(kept))
        return ended

    def end_effects(self, who: str, ends: Callable[[Lasting], bool]) -> None:
        ended = self.drop_effects(who, ends)
        if not (ended and self.told):
            return
        self.say_freed(who, ended)
        others = [describe.brief(it.effect, it.name) for it in ended if it.effect.do != "condition"]
        if others:
            self.say(who, f"no longer has {listed(others, 'or')}", "quiet")

    def say_freed(self, who: str, ended: list[Lasting]) -> None:
        """Name the conditions that have ended, unless something else keeps them up."""
        gone = {
            describe.condition_name(each.effect.condition): None
            for each in ended
            if each.effect.do == "condition"
            and each.effect.condition not in self.all[who].conditions
        }
        if gone:
            self.say(who, f"is no longer {listed(gone, 'or')}", "quiet")


def _place(it: Combatant) -> tuple[int, int, int, bool]:
    """The unrolled come last."""
    if it.initiative is None:
        return 1, 0, 0, not it.friendly
    return 0, -it.initiative, *it.tie_breaker
