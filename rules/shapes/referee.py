"""What every game's `Battle` does alike: who may act, and how the state is stored."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar, cast

from pydantic import TypeAdapter

from rules.dice import Dice
from rules.shapes.actions import Action, Command, Refusal, Viewer
from rules.shapes.battle import NOT_THERE, OVER, Progress
from rules.shapes.character import Character

NOT_NOW, ONLY_THE_GM = "That cannot be done now.", "Only the GM can do that."


class Someone(Protocol):
    @property
    def name(self) -> str: ...
    def answers_to(self, viewer: Viewer) -> bool: ...
    def seen_by(self, viewer: Viewer) -> bool: ...


S = TypeVar("S")
W = TypeVar("W", bound=Someone)


@dataclass(frozen=True, slots=True)
class Referee(ABC, Generic[S, W]):
    """The base of a game's `Battle`, over its state `S` and its combatants `W`."""

    state: S

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def find(self, who: str) -> W | None: ...

    @abstractmethod
    def directions(self, viewer: Viewer) -> Iterable[Action]:
        """What this viewer can do to the battle as a whole."""

    @abstractmethod
    def offers(self, it: W, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        """What a combatant that answers to this viewer can do, or have done to it."""

    @abstractmethod
    def direct(self, command: Command, dice: Dice) -> Progress | Refusal:
        """Carry out one of the `directions`. Its form has been checked."""

    @abstractmethod
    def act(self, it: W, command: Command, dice: Dice) -> Progress | Refusal:
        """Check and carry out a command from someone who controls the combatant."""

    @abstractmethod
    def admit(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal: ...

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        if self.over:
            return ()
        if not who:
            return tuple(self.directions(viewer))
        it = self.find(who)
        return tuple(self.offers(it, viewer, draft)) if it and it.answers_to(viewer) else ()

    def apply(self, command: Command, dice: Dice) -> Progress | Refusal:
        if self.over:
            return OVER
        if not command.who:
            # Whether the GM could do it just now may be a secret.
            absent = NOT_NOW if command.by.gm else ONLY_THE_GM
            found = unoffered(self.directions(command.by), command, absent)
            return found or self.direct(command, dice)
        it = self.find(command.who)
        if not it or not it.seen_by(command.by):
            return NOT_THERE
        if not it.answers_to(command.by):
            return Refusal(f"You do not play {it.name}.")
        return self.act(it, command, dice)

    def joined(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        return OVER if self.over else self.admit(party, dice)

    def to_json(self) -> str:
        return write_state(self.state)


def unoffered(actions: Iterable[Action], command: Command, absent: str = NOT_NOW) -> Refusal | None:
    """Why the command is not a well-filled form of one of these actions."""
    action = next((each for each in actions if each.key == command.action), None)
    return action.refusal(command) if action else Refusal(absent)


def write_state(state: object) -> str:
    """Defaults are left out, so changing one needs a new version of the state."""
    return _adapter(type(state)).dump_json(state, exclude_defaults=True).decode()


def read_state(shape: type[S], text: str) -> S:
    return _adapter(shape).validate_json(text)


_adapters: dict[type, object] = {}


def _adapter(shape: type[S]) -> TypeAdapter[S]:
    """Built on first use, since that takes longer than reading a sheet."""
    if shape not in _adapters:
        _adapters[shape] = TypeAdapter(shape)
    return cast("TypeAdapter[S]", _adapters[shape])
