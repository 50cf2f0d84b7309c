"""The state of a battle: one immutable document, stored as JSON after every command.

Defaults are left out of the JSON, so changing one, here or in the schema, changes stored battles.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.shapes.actions import Viewer
from rules.shapes.stats import Stat
from rules.systems.ffd20.moves import Edge, Move, Reaction
from rules.systems.ffd20.schema.effects import Inflict, Lingering, Modify
from rules.systems.ffd20.schema.entries import Resistance
from rules.systems.ffd20.terms import Condition, Cost, Element, Until
from rules.systems.ffd20.vitals import Vitals

FULL_TURN = (Cost.STANDARD, Cost.MOVE, Cost.MINOR)
_NO_BONUS = Stat(())


@dataclass(frozen=True, slots=True)
class Block:
    """A combatant's numbers, frozen as it joins. `defenses` are in the order of `Defense`."""

    title: str
    defenses: tuple[Stat, ...]
    initiative: Stat
    speed: Stat
    moves: tuple[Move, ...]
    saves: Stat = _NO_BONUS
    death_saves: Stat = _NO_BONUS
    edges: tuple[Edge, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    resist: tuple[Resistance, ...] = ()
    minion: bool = False
    xp: int = 0


@dataclass(frozen=True, slots=True)
class Lasting:
    """An effect on a combatant. `name` is the power that caused it, and `source` its user.

    One that waits for someone's *next* turn becomes `due` as that turn starts.
    """

    name: str
    effect: Annotated[Lingering, Field(discriminator="do")]
    source: str
    stance: str = ""
    due: bool = False

    @property
    def waits_for_user(self) -> bool:
        return self.effect.until in (Until.USER_START, Until.USER_END)

    def anchor(self, bearer: str) -> str:
        """The combatant whose turn it waits for."""
        return self.source if self.waits_for_user else bearer

    def is_(self, *conditions: Condition) -> bool:
        return isinstance(self.effect, Inflict) and self.effect.condition in conditions


@dataclass(frozen=True, slots=True)
class Combatant:
    """`master` is the hero whose player controls it, and is empty for a monster.

    A monster that players have never seen is `unnumbered`: it takes its id and number when it
    appears, so that neither betrays the ones still hidden. `known` reveals its numbers.

    `budget` is the actions left; `acted` counts those taken, less any gained, for being dazed;
    `promised` waits for its next turn. `cutting_in` lets it act outside its turn. `this_turn` and
    `this_battle` name the things that work only once in each. `went` is the last round in which
    its turn came, so that a changed order neither repeats a turn nor skips one.
    """

    id: str
    name: str
    block: Block
    vitals: Vitals
    master: str = ""
    kind: str = ""
    initiative: int | None = None
    hidden: bool = False
    unnumbered: bool = False
    known: bool = False
    lasting: tuple[Lasting, ...] = ()
    budget: tuple[Cost, ...] = ()
    acted: int = 0
    promised: tuple[Cost, ...] = ()
    cutting_in: bool = False
    this_turn: tuple[str, ...] = ()
    this_battle: tuple[str, ...] = ()
    last_element: Element | None = None
    went: int = 0

    @property
    def friendly(self) -> bool:
        return bool(self.master)

    @property
    def is_hero(self) -> bool:
        return self.master == self.id

    @property
    def pronoun(self) -> str:
        return "their" if self.is_hero else "its"

    @property
    def secret(self) -> bool:
        """Whether its numbers are the GM's alone."""
        return not (self.friendly or self.known)

    @property
    def unconscious(self) -> bool:
        return self.vitals.down or self.has(Condition.UNCONSCIOUS, Condition.ASLEEP)

    @property
    def inert(self) -> bool:
        return self.unconscious or self.has(Condition.STUNNED)

    def has(self, *conditions: Condition) -> bool:
        return any(each.is_(*conditions) for each in self.lasting)

    def source_of(self, condition: Condition) -> str:
        return next((each.source for each in self.lasting if each.is_(condition)), "")

    def modifiers(self, *stats: str) -> list[tuple[str, Modify]]:
        effects = ((each.name, each.effect) for each in self.lasting)
        return [(name, it) for name, it in effects if isinstance(it, Modify) and it.stat in stats]

    def answers_to(self, viewer: Viewer) -> bool:
        return viewer.gm or (self.friendly and self.master in viewer.heroes)

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.gm or not self.hidden


@dataclass(frozen=True, slots=True)
class State:
    """Round 0 is the call for initiative. `numbered` has a kind once for each that has appeared."""

    version: Literal[1]
    order: tuple[Combatant, ...] = ()
    round: int = 0
    turn: str = ""
    ending: str = ""
    numbered: tuple[str, ...] = ()
    hidden_count: int = 0

    def find(self, who: str) -> Combatant | None:
        return next((each for each in self.order if each.id == who), None)

    def acting(self, combatant: Combatant) -> bool:
        its_time = combatant.id == self.turn or combatant.cutting_in
        return its_time and not self.ending and not combatant.vitals.dead
