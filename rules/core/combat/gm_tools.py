"""What can be done to one combatant at any time, in every game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.core.actions import Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat import events
from rules.core.combat.forms import PREFIX, REMOVE, secrecy_tools, tool
from rules.core.combat.working_state import Fighter, WorkingState

C = TypeVar("C", bound=Fighter)

_VALUE = Field("value", "New value", "number", least=-9999, most=9999)


@dataclass(frozen=True, slots=True)
class Settable:
    """A number that the GM can set, and its span."""

    label: str
    least: int
    most: int


class Tools(ABC, Generic[C]):
    """The tools for one combatant. A game adds its own, and extends these where it must."""

    def __init__(self, fight: WorkingState[C], it: C) -> None:
        self.fight, self.it = fight, it

    @abstractmethod
    def own_offers(self, viewer: Viewer) -> Iterable[Action]: ...

    @abstractmethod
    def perform_own(self, key: str, command: Command) -> Refusal | None: ...

    @abstractmethod
    def numbers(self) -> Mapping[str, Settable]: ...

    @abstractmethod
    def put_number(self, key: str, value: int) -> None:
        """Only that number changes, and what it means, such as being down. Nothing is set off.

        If the hit points have to follow another number, change them with `set_number`.
        """

    def offers(self, viewer: Viewer) -> Iterator[Action]:
        yield from self.own_offers(viewer)
        if viewer.gm:
            which = menu("number", "Number", {key: it.label for key, it in self.numbers().items()})
            yield tool("number", "Set a number", which, _VALUE)
            if not self.it.friendly:
                yield from secrecy_tools(hidden=self.it.hidden, known=self.it.known)
            yield REMOVE

    def perform(self, command: Command) -> Refusal | None:
        """The command is a well-filled form of one of the `offers`."""
        match key := command.action.removeprefix(PREFIX):
            case "number":
                return self.set_number(command.one("number"), command.number("value"))
            case "hide":
                self.hide()
            case "reveal":
                self.reveal()
            case "scan" | "veil":
                self.show_numbers(shown=key == "scan")
            case "remove":
                self.remove()
            case _:
                return self.perform_own(key, command)
        return None

    def set_number(self, key: str, value: int) -> Refusal | None:
        number = self.numbers()[key]
        if not number.least <= value <= number.most:
            return Refusal(f"{number.label} can be set from {number.least} to {number.most}.")
        self.fight.record(events.NumberSet(self.it.who, key, number.label, value))
        self.put_number(key, value)
        return None

    def hide(self) -> None:
        self.fight.record(events.Vanished(self.it.who))
        self.fight.put(replace(self.fight[self.it.id], hidden=True))

    def reveal(self) -> None:
        self.fight.record(events.Appeared(self.fight[self.fight.unhide(self.it.id)].who))

    def show_numbers(self, *, shown: bool) -> None:
        self.fight.put(replace(self.it, known=shown))
        self.fight.record(events.NumbersShown(self.fight[self.it.id].who, shown))

    def remove(self) -> None:
        self.fight.record(events.Removed(self.it.who))
        self.fight.removed += self.it.spoils
        del self.fight.all[self.it.id]
