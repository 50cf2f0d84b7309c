"""A run's state with its game and party: to read, and as a working copy to change."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.adventures import events, recap
from rules.adventures.party import Party, Speaker
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.steps import AnyStep
from rules.adventures.state import Spoken, State
from rules.core.actions import Viewer
from rules.core.character.belongings import Belongings
from rules.core.character.sheet import Gauge, Sheet
from rules.core.character.stored import Character
from rules.core.combat.events import Event
from rules.core.game import Game
from rules.core.house import USUAL, House
from rules.core.log import LogLine
from rules.dice import Dice

MAX_FACTS = 2000
# The figures on the stage at one time.
MAX_PRESENT = 6


# These save reading each hero again some twenty times for one command.
@lru_cache(maxsize=128)
def sheet_of(game: Game, character: Character) -> Sheet:
    return game.sheet(character)


@lru_cache(maxsize=128)
def belongings_of(game: Game, character: Character) -> Belongings:
    return game.inventory.belongings(character)


@lru_cache(maxsize=128)
def ailments_of(game: Game, character: Character) -> tuple[str, ...]:
    delving = game.adventuring.delving
    return tuple(delving.ailments(character)) if delving else ()


class Moment:
    # Whether forms get the notes that take work, which checking a command does not need.
    explains = True

    def __init__(self, game: Game, state: State, party: Party) -> None:
        self.game, self.state, self.party = game, state, party

    @property
    def adventure(self) -> Adventure:
        return self.state.adventure

    @property
    def step(self) -> AnyStep:
        return self.adventure.step[self.state.step]

    @property
    def marks(self) -> frozenset[str]:
        """What lines and ways can depend on."""
        done = (key for key, progress in self.state.quests.items() if progress == "done")
        return frozenset((*self.state.flags, *self.state.key_items, *done))

    @property
    def house(self) -> House:
        return next((each.house for each in self.party.heroes.values()), USUAL)

    @property
    def standing(self) -> list[str]:
        return [each for each in self.party.heroes if not self.belongings(each).fallen]

    @property
    def wealth(self) -> int:
        return self.party.coin + sum(max(self.belongings(it).coin, 0) for it in self.party.members)

    def sheet(self, hero: str) -> Sheet:
        return sheet_of(self.game, self.party.heroes[hero])

    def belongings(self, hero: str) -> Belongings:
        return belongings_of(self.game, self.party.heroes[hero])

    def ailments(self, hero: str) -> tuple[str, ...]:
        return ailments_of(self.game, self.party.heroes[hero])

    def health(self, hero: str) -> Gauge:
        return self.sheet(hero).gauges[0]

    def share_left(self, hero: str) -> float:
        return max(self.health(hero).value, 0) / (self.health(hero).most or 1)

    def leads(self, viewer: Viewer) -> bool:
        """Whether they may move the story on, as any player may where the app is the GM."""
        return viewer.gm or (self.state.hosted and not viewer.heroes.isdisjoint(self.party.heroes))

    def speaker(self, key: str) -> Speaker:
        person = self.adventure.person[key]
        return Speaker(person.name, person.shown, person.text or "", person.offstage)

    def money(self, amount: int) -> str:
        return f"{amount:,} {self.game.COIN}"


class Play(Moment):
    """One command being played out."""

    explains = False

    def __init__(self, game: Game, state: State, party: Party, dice: Dice) -> None:
        super().__init__(game, state, party)
        self.dice = dice
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def put(self, hero: str, character: Character) -> None:
        self.party = replace(self.party, heroes={**self.party.heroes, hero: character})

    def record(self, event: Event) -> None:
        self.events.append(event)
        if (fact := recap.fact_of(event)) and len(self.state.facts) < MAX_FACTS:
            self.set(facts=(*self.state.facts, fact))

    def tell(self, text: str, tone: str = "") -> None:
        self.record(events.Told(LogLine(text, True, tone)))

    def bring_on(self, key: str) -> Speaker:
        """One of the adventure's cast."""
        speaker = self.speaker(key)
        if key not in self.state.met:
            self.set(met=(*self.state.met, key))
            self.record(events.Met(speaker.name, key))
        self._show(speaker)
        return speaker

    def say(self, speaker: Speaker | None, text: str) -> None:
        if speaker:
            self._show(speaker)
        self.set(spoken=Spoken(speaker, text))
        self.record(events.Said(speaker.name if speaker else "", text))

    def _show(self, speaker: Speaker) -> None:
        if speaker.figure and not speaker.offstage and speaker not in self.state.present:
            self.set(present=(*self.state.present, speaker)[-MAX_PRESENT:])
