"""The working copy on which one command is played out, and the log line being written."""

from dataclasses import replace

from rules.core.combat.events import Said
from rules.core.combat.working_state import WorkingState
from rules.core.log import LogLine, Rolled
from rules.core.words import listed
from rules.dice import Dice
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.terms import RANKS, Rank


class Fight(WorkingState[Combatant]):
    """What an action does gathers in `notes` and `rolls`, to be told as one line of the log.

    `exits` counts those who have fallen or fled, since only that can empty a rank or a side.
    """

    def __init__(self, state: State, dice: Dice, library: Library) -> None:
        super().__init__(state.combatants, state.counted, dice)
        self.base, self.library = state, library
        self.exits = 0
        self.notes: dict[str, list[str]] = {}
        self.rolls: list[Rolled] = []
        self.asides: list[str] = []

    @property
    def everyone(self) -> list[Combatant]:
        return list(self.all.values())

    def side(self, *, hero: bool) -> list[Combatant]:
        return [it for it in self.all.values() if it.hero == hero and not (it.out or it.hidden)]

    def stands(self, *, hero: bool, ranks: tuple[Rank, ...] = RANKS) -> bool:
        """Whether anyone of that side is in sight in those ranks."""
        for it in self.all.values():
            if it.hero == hero and not (it.out or it.hidden) and it.rank in ranks:
                return True
        return False

    def note(self, who: str, words: str, aside: str = "") -> None:
        if self.told:
            self.notes.setdefault(who, []).append(words)
            self.note_aside(who, aside)

    def note_aside(self, who: str, aside: str) -> None:
        if aside and self.told:
            self.asides.append(f"{self.all[who].name}: {aside}")

    def tell(self, opening: str = "", tone: str = "") -> None:
        if not self.told:
            return
        if opening or self.notes:
            text = " ".join([opening, *self._sentences()]).lstrip() if self.notes else opening
            public = not any(self.all[who].hidden for who in self.notes)
            self.events.append(
                Said(LogLine(text, public, tone, tuple(self.rolls), "; ".join(self.asides)))
            )
        self.notes, self.rolls, self.asides = {}, [], []

    def _sentences(self) -> list[str]:
        """Those to whom the same thing happened share one."""
        alike: dict[tuple[str, ...], list[Combatant]] = {}
        for who, words in self.notes.items():
            alike.setdefault(tuple(words), []).append(self.all[who])
        return [
            f"{_names(those)} {listed(map(_plural, words))}."
            if len(those) > 1
            else f"{those[0].name} {listed(words)}."
            for words, those in alike.items()
        ]

    def state(self) -> State:
        return replace(self.base, combatants=tuple(self.all.values()), counted=self.counted)


def _plural(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return ("are" if verb == "is" else verb.removesuffix("s")) + space + rest


def _names(those: list[Combatant]) -> str:
    """Several of a kind are `Kobolds 1, 2 and 4`."""
    sets: dict[tuple[bool, str], list[Combatant]] = {}
    for each in those:
        sets.setdefault((each.hero, each.kind or each.id), []).append(each)
    return listed(
        f"{same[0].block.plural} {listed(each.name.rpartition(' ')[2] for each in same)}"
        if same[1:]
        else same[0].name
        for same in sets.values()
    )
