"""A battle as the app sees it. Rounds, ticks and boards are each game's own affair."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rules.art import UNKNOWN, Figure
from rules.core.actions import Action, Command, Refusal
from rules.core.activity import Activity
from rules.core.character.sheet import Gauge, Sheet
from rules.core.character.stored import Character
from rules.core.combat.events import Event
from rules.core.combat.tactics import Report
from rules.core.log import LogLine
from rules.core.stats import Stat
from rules.dice import Dice
from rules.grid.squares import Square

MAX_COMBATANTS = 40

OVER = Refusal("The battle is over.")
NO_SIDES = Refusal("A battle needs at least one hero and one monster.")
# The same words for the hidden as for the absent.
NOT_THERE = Refusal("That combatant is not in the battle.")


@dataclass(frozen=True, slots=True)
class Foes:
    """Players see the numbers of `known` ones. `place` is one of the game's `Staging.places`.

    On a map, `at` has the squares of as many of them as have been given one.
    """

    monster: str
    count: int = 1
    hidden: bool = False
    known: bool = False
    place: str = ""
    at: tuple[Square, ...] = ()


@dataclass(frozen=True, slots=True)
class Beaten:
    """A monster that counts towards the spoils. `status` is only for one that is alive."""

    name: str
    kind: str
    xp: int = 0
    boss: bool = False
    hidden: bool = False
    status: str = ""


def why_not_enter(
    party: Mapping[str, Sheet],
    foes: Sequence[Foes],
    present: Collection[str],
    kinds: Collection[str],
) -> Refusal | None:
    """`present` is the ids in the battle already, and `kinds` the monsters that the game has."""
    for who, sheet in party.items():
        if who in present:
            return Refusal(f"{sheet.name} is in the battle already.")
        if sheet.unready:
            return Refusal(f"{sheet.name} cannot join a battle yet. {sheet.unready}")
    for each in foes:
        if each.monster not in kinds:
            return Refusal(f"There is no monster “{each.monster}”.")
        if each.count < 1:
            return Refusal(f"A group of monsters needs at least 1, not {each.count}.")
    return why_no_room(len(present) + len(party), foes)


def why_no_room(others: int, foes: Sequence[Foes]) -> Refusal | None:
    if others + sum(each.count for each in foes) > MAX_COMBATANTS:
        return Refusal(f"A battle holds {MAX_COMBATANTS} combatants at most.")
    return None


@dataclass(frozen=True, slots=True)
class Row:
    """A combatant as one viewer knows it.

    `place` is its initiative, tick or rank. More than one row may be `acting` at once.
    `left` is what it may still do just now, for whoever controls it. A `poised` one could
    act out of turn, though nobody is waiting for it.
    """

    id: str
    name: str
    title: str
    hero: bool
    place: str = ""
    acting: bool = False
    controlled: bool = False
    hidden: bool = False
    down: bool = False
    status: str = ""
    gauges: tuple[Gauge, ...] = ()
    stats: tuple[Stat, ...] = ()
    effects: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    left: str = ""
    poised: bool = False
    # Its place on a board, in words, for those who may know its numbers.
    where: str = field(default="", kw_only=True)
    figure: Figure = field(default=UNKNOWN, kw_only=True)
    description: str = field(default="", kw_only=True)
    # What each of its conditions does, in plain words.
    meanings: tuple[str, ...] = field(default=(), kw_only=True)
    # In the back row of its side.
    behind: bool = field(default=False, kw_only=True)
    # Set by the table, never by a game: a hero who is a non-player character.
    ally: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class View:
    """Only what one viewer may know. Two equal views mean that nothing they saw has changed.

    A game with a board or a track subclasses this and draws the rest in its own templates.
    """

    moment: str
    headline: str
    rows: tuple[Row, ...]
    over: bool = False

    def focused(self, who: str) -> View:
        """The view with one combatant picked out, for a board on which that matters."""
        return self

    @property
    def able(self) -> tuple[Row, ...]:
        """Those who wait on this viewer."""
        return tuple(row for row in self.rows if (row.acting or row.poised) and row.controlled)

    @property
    def up_next(self) -> Row | None:
        """Who follows the one whose turn it is, if the order stays as it stands."""
        acting = [at for at, row in enumerate(self.rows) if row.acting and not row.hidden]
        if len(acting) != 1:
            return None
        others = (*self.rows[acting[0] + 1 :], *self.rows[: acting[0]])
        return next((row for row in others if row.place and not (row.down or row.hidden)), None)

    def choosing(self, opened: str) -> tuple[Row, ...]:
        """Whose actions the page lays out. Where all act at once, a game may show fewer."""
        return self.able


@dataclass(frozen=True, slots=True)
class Progress:
    """`work` is how much of its allowance the command took: see `rules.core.combat.bounds`."""

    battle: Battle
    events: tuple[Event, ...]
    work: int = 0

    @classmethod
    def of_all(cls, taken: Sequence[Progress]) -> Progress:
        """Several commands in a row, as one."""
        return cls(taken[-1].battle, tuple(event for each in taken for event in each.events))

    @property
    def after(self) -> Battle:
        return self.battle

    @property
    def lines(self) -> tuple[LogLine, ...]:
        return self.battle.narrated(self.events)


class Battle(Activity[View], Protocol):
    """One immutable state of a battle."""

    @property
    def over(self) -> bool: ...

    @property
    def minutes(self) -> int:
        """How far the battle has moved the campaign's clock."""

    @property
    def heroes(self) -> frozenset[str]:
        """The ids of the characters who are in it."""

    @property
    def names(self) -> Mapping[str, str]:
        """What it calls each of its `heroes`."""

    @property
    def figures(self) -> Mapping[str, Figure]:
        """How each of its `heroes` looks."""

    def dressed(self, figures: Mapping[str, Figure]) -> Battle:
        """The same state, but for the figures of the heroes with these ids."""

    def renamed(self, names: Mapping[str, str]) -> Battle:
        """The same state, but for the names of the heroes with these ids."""

    @property
    def beaten(self) -> tuple[Beaten, ...]:
        """The monsters beaten so far, whether or not the GM has removed them since."""

    @property
    def removed(self) -> tuple[Beaten, ...]:
        """Those of the `beaten` that the view has no row for."""

    @property
    def xp(self) -> int:
        """What the monsters beaten so far are worth, to be shared among the heroes."""

    def action_of(self, command: Command) -> Action | None:
        """The one that a command names, if its sender is offered it."""

    def apply(self, command: Command, dice: Dice) -> Progress | Refusal: ...

    def suggest(self, who: str = "") -> Command | None:
        """The policy's next command, as the GM would send it. It never rolls, and is never refused.

        With `who`, it is that combatant's, and None once its turn is played or if it has none now.
        Without, it is whatever moves the battle on, to its very end.
        """

    def onward(self) -> Command | None:
        """What the GM would do now that is nobody's turn, such as beginning or ending it."""

    def narrated(self, events: Sequence[Event]) -> tuple[LogLine, ...]:
        """The log's lines for what happened."""

    def report(self) -> Report: ...

    def joined(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        """Bring in heroes who come late."""

    def settle(self, who: str, character: Character) -> Character:
        """The character with the wounds and spent powers that it has in this state."""
