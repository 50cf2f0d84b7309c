"""What every game's `Battle` does alike: who may act, and how the state is stored."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from rules.art import UNKNOWN, Figure
from rules.art.figures import Drawn
from rules.core.actions import GM, Action, Command, Refusal, Viewer
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat.battle import NOT_THERE, OVER, Beaten, Foes, Progress, Row, View
from rules.core.combat.bounds import TOO_BIG, fits
from rules.core.combat.events import CutShort, Event
from rules.core.combat.forms import ADD, PREFIX, foes_from
from rules.core.combat.gm_tools import Tools
from rules.core.combat.narrator import Narrator
from rules.core.combat.storage import Storage
from rules.core.combat.working_state import Fighter, Stored, WorkingState
from rules.core.log import LogLine
from rules.dice import Dice, Faces, TableDice

NOT_NOW, ONLY_THE_GM = "That cannot be done now.", "Only the GM can do that."


S = TypeVar("S", bound=Stored)
V = TypeVar("V", bound=View)
W = TypeVar("W", bound=Fighter)
F = TypeVar("F", bound=WorkingState[Any])


@dataclass(slots=True)
class Referee(ABC, Generic[S, W, F]):
    """The base of a game's `Battle`, over its state `S` and its combatants `W`.

    A command is played out on a working copy `F`, which a refusal throws away.
    """

    STORAGE: ClassVar[Storage[Any]]
    NARRATOR: ClassVar[Narrator] = Narrator()

    state: S

    @property
    @abstractmethod
    def combatants(self) -> Sequence[W]: ...

    @property
    @abstractmethod
    def monsters(self) -> Mapping[str, Drawn]: ...

    @abstractmethod
    def fight(self, dice: Dice) -> F: ...

    @abstractmethod
    def played_out(self, fight: F) -> Progress:
        """Go on to the next choice that somebody has to make."""

    @abstractmethod
    def directions(self, viewer: Viewer) -> Iterable[Action]:
        """What this viewer can do to the battle as a whole."""

    @abstractmethod
    def direct(self, fight: F, command: Command) -> Refusal | None:
        """Carry out one of the `directions`, but for adding monsters. Its form has been checked."""

    @abstractmethod
    def admit(
        self, fight: F, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None: ...

    @abstractmethod
    def offers(self, it: W, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        """What a combatant that answers to this viewer can do."""

    @abstractmethod
    def act(self, fight: F, it: W, command: Command) -> Refusal | None:
        """Check and carry out one of the `offers`."""

    @abstractmethod
    def toolbox(self, fight: F, it: W) -> Tools[W]:
        """What can be done to a combatant at any time."""

    def tools(self, it: W, viewer: Viewer) -> Iterable[Action]:
        return self.toolbox(self.fight(Faces()), it).offers(viewer)

    @property
    def over(self) -> bool:
        return bool(self.state.ending)

    @property
    def heroes(self) -> frozenset[str]:
        return frozenset(it.id for it in self.combatants if it.hero)

    @property
    def names(self) -> Mapping[str, str]:
        return {it.id: it.name for it in self.combatants if it.hero}

    @property
    def removed(self) -> tuple[Beaten, ...]:
        return self.state.removed

    @property
    def beaten(self) -> tuple[Beaten, ...]:
        return (*self.removed, *(each for it in self.combatants for each in it.spoils))

    @property
    def xp(self) -> int:
        return sum(each.xp for each in self.beaten)

    def renamed(self, names: Mapping[str, str]) -> Self:
        fight = self.fight(Faces())
        for it in self.combatants:
            fight.put(replace(it, name=names.get(it.id, it.name)))
        return replace(self, state=fight.state())

    @property
    def figures(self) -> Mapping[str, Figure]:
        return {it.id: self.figure_of(it) for it in self.combatants if it.hero}

    def dressed(self, figures: Mapping[str, Figure]) -> Self:
        fight = self.fight(Faces())
        for it in self.combatants:
            fight.put(replace(it, figure=figures.get(it.id, it.figure)))
        return replace(self, state=fight.state())

    def figure_of(self, it: W) -> Figure:
        entry = self.monsters.get(it.kind)
        return it.figure or (entry.shown if entry else UNKNOWN)

    def illustrated(self, view: V) -> V:
        everyone = {it.id: it for it in self.combatants}
        return replace(view, rows=tuple(self._shown(row, everyone[row.id]) for row in view.rows))

    def _shown(self, row: Row, it: W) -> Row:
        """What the GM wrote of a home-made monster is as secret as its numbers."""
        entry = None if it.hero else self.monsters.get(it.kind)
        description = entry.text if entry and (row.gauges or not entry.home_made) else ""
        return replace(row, figure=self.figure_of(it), description=description)

    def narrated(self, events: Sequence[Event]) -> tuple[LogLine, ...]:
        return self.NARRATOR.lines(events)

    def find(self, who: str) -> W | None:
        return next((it for it in self.combatants if it.id == who), None)

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        if self.over:
            return ()
        if not who:
            return tuple(self.directions(viewer))
        it = self.find(who)
        if not (it and it.answers_to(viewer)):
            return ()
        return (*self.offers(it, viewer, draft), *self.tools(it, viewer))

    def action_of(self, command: Command) -> Action | None:
        offered = self.actions(command.who, command.by)
        return next((each for each in offered if each.key == command.action), None)

    def apply(self, command: Command, dice: Dice) -> Progress | Refusal:
        result = self._applied(command, dice)
        if isinstance(dice, TableDice) and dice.typed and not isinstance(result, Refusal):
            forms = self.actions(command.who, command.by, command)
            dice.confine(next((it.dice for it in forms if it.key == command.action), ()))
        return result

    def _applied(self, command: Command, dice: Dice) -> Progress | Refusal:
        if self.state.ending:
            return OVER
        fight = self.fight(dice)
        if not command.who:
            outcome = self._with_newcomers if command.action == ADD else self._progress
            return self._to_all(fight, command) or outcome(fight)
        it = self.find(command.who)
        if not it or not it.seen_by(command.by):
            return NOT_THERE
        if not it.answers_to(command.by):
            return Refusal(f"You do not play {it.name}.")
        carry_out = self._to_one if command.action.startswith(PREFIX) else self.act
        return carry_out(fight, it, command) or self._progress(fight)

    def _progress(self, fight: F) -> Progress:
        played, allowance = self.played_out(fight), fight.allowance
        events = (*played.events, CutShort()) if allowance.cut_short else played.events
        return Progress(played.battle, events, allowance.spent)

    def _with_newcomers(self, fight: F) -> Progress | Refusal:
        return with_room(self._progress(fight))

    def _to_all(self, fight: F, command: Command) -> Refusal | None:
        # Whether the GM could do it just now may be a secret.
        absent = NOT_NOW if command.by.gm else ONLY_THE_GM
        if refusal := unoffered(self.directions(command.by), command, absent):
            return refusal
        if command.action == ADD:
            return self.admit(fight, {}, (foes_from(command),))
        return self.direct(fight, command)

    def _to_one(self, fight: F, it: W, command: Command) -> Refusal | None:
        theirs = not command.by.gm and command.action in [each.key for each in self.tools(it, GM)]
        absent = ONLY_THE_GM if theirs else f"That cannot be done to {it.name} now."
        refusal = unoffered(self.tools(it, command.by), command, absent)
        return refusal or self.toolbox(fight, it).perform(command)

    def joined(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        if self.over:
            return OVER
        fight = self.fight(dice)
        return self.admit(fight, party, ()) or self._with_newcomers(fight)

    def stored(self) -> Snapshot:
        return self.STORAGE.write(self.state)


def with_room(opening: Progress | Refusal) -> Progress | Refusal:
    """For a battle that has just been started or joined."""
    crowded = isinstance(opening, Progress) and not fits(opening.battle.stored(), 1 / 2)
    return Refusal(TOO_BIG) if crowded else opening


def unoffered(actions: Iterable[Action], command: Command, absent: str = NOT_NOW) -> Refusal | None:
    """Why the command is not a well-filled form of one of these actions."""
    action = next((each for each in actions if each.key == command.action), None)
    return action.refusal(command) if action else Refusal(absent)
