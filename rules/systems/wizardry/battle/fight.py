"""The working copy on which one command is played out, and the log line being written."""

from dataclasses import replace

from rules.dice import Dice
from rules.shapes.events import Event, Rolled
from rules.shapes.fighting import Melee
from rules.shapes.words import listed
from rules.systems.wizardry.battle.state import Combatant, State


class Fight(Melee[Combatant]):
    """What an action does gathers in `notes` and `rolls`, to be told as one line of the log."""

    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state.combatants, state.counted, dice)
        self.base = state
        self.notes: dict[str, list[str]] = {}
        self.rolls: list[Rolled] = []

    @property
    def everyone(self) -> list[Combatant]:
        return list(self.all.values())

    def side(self, *, hero: bool) -> list[Combatant]:
        return [each for each in self.all.values() if each.hero == hero and each.present]

    def note(self, who: str, words: str) -> None:
        self.notes.setdefault(who, []).append(words)

    def tell(self, opening: str = "", tone: str = "") -> None:
        """Those to whom the same thing happened share a sentence."""
        alike: dict[tuple[str, ...], list[Combatant]] = {}
        for who, words in self.notes.items():
            alike.setdefault(tuple(words), []).append(self[who])
        sentences = [opening] if opening else []
        for phrases, those in alike.items():
            said = listed(map(_plural, phrases) if those[1:] else phrases)
            sentences.append(f"{_names(those)} {said}.")
        if sentences:
            public = not any(self[who].hidden for who in self.notes)
            self.events.append(Event(" ".join(sentences), public, tone, tuple(self.rolls)))
        self.notes, self.rolls = {}, []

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
