"""What every kind of step provides. Its module subclasses this for the defaults."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Ending, Passage
from rules.adventures.views import Body, Option
from rules.core.actions import Action, Command, Refusal, Viewer

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Finished:
    """One that `waits` has left something to look at."""

    ending: Ending | None = None
    waits: bool = False


@dataclass(frozen=True, slots=True)
class Departure:
    """`source` tells the way from the step's others."""

    way: Passage
    source: str


# None while the step is still being played.
Result: TypeAlias = Finished | Departure | Refusal | None


class StepRules(Generic[S]):
    """One step in play, from its last opening line until it has an ending."""

    def begin(self, play: Play, step: S) -> Finished | None:
        return None

    def view(self, at: Moment, step: S, viewer: Viewer) -> Body | None:
        return None

    def facts(self, at: Moment, step: S) -> Iterable[str]:
        """What the GM should know of it, in sentences."""
        return ()

    def heeds(self, at: Moment, viewer: Viewer) -> bool:
        """Whether the viewer is one who leads, and so may have `actions` with no `who`."""
        return at.leads(viewer)

    def actions(self, at: Moment, step: S, who: str, viewer: Viewer) -> Iterable[Action]:
        """For a hero that the viewer may act for, or with no `who` for one who leads."""
        return ()

    def apply(self, play: Play, step: S, command: Command) -> Result:
        """The command is a well-filled form of one of the `actions`."""
        raise NotImplementedError

    def options(self, at: Moment, step: S) -> Iterable[Option]:
        """What the party votes on while it is played."""
        return ()

    def decide(self, play: Play, step: S, option: str) -> Finished:
        return Finished()

    def close(self, play: Play, step: S, ending: Ending | None) -> None:
        """Called once as it ends, whether it was played out or cut short."""

    def recap(self, at: Moment, step: S, ending: Ending | None) -> str:
        """A sentence on how it went, for where the author gave none."""
        return ""

    def onward(self, at: Moment, step: S) -> Command | None:
        """What a GM would do now that is no player's to decide."""
        return None

    def suggest(self, at: Moment, step: S) -> Command | str:
        """A sensible party's next command, or the value of the option that it would vote for."""
        raise NotImplementedError
