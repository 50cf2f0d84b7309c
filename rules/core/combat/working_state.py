"""The bookkeeping that every battle engine needs: who is in it, who is secret, and the events."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from rules.art import Figure
from rules.core.actions import Viewer
from rules.core.combat.battle import Beaten
from rules.core.combat.bounds import Allowance
from rules.core.combat.events import Event, Who
from rules.dice import Dice


@dataclass(frozen=True, slots=True)
class Fighter:
    """The base of a game's combatant. `kind` is a monster's id, and `known` reveals its numbers.

    One that players have never seen is `unnumbered`: it takes its id and number when it appears,
    so that neither betrays the ones still hidden.
    """

    id: str
    name: str
    _: KW_ONLY
    hero: bool = False
    kind: str = ""
    hidden: bool = False
    unnumbered: bool = False
    known: bool = False
    # A monster has none of its own, since its kind gives it one.
    figure: Figure | None = None

    @property
    def friendly(self) -> bool:
        """Whether it is on the party's side."""
        return self.hero

    @property
    def secret(self) -> bool:
        """Whether its numbers are the GM's alone."""
        return not (self.friendly or self.known)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.hero, self.hidden, self.secret)

    @property
    @abstractmethod
    def spoils(self) -> tuple[Beaten, ...]:
        """Itself if it is a beaten monster, or else nothing."""

    def answers_to(self, viewer: Viewer) -> bool:
        return viewer.gm or self.id in viewer.heroes

    def seen_by(self, viewer: Viewer) -> bool:
        return viewer.gm or not self.hidden


class Stored(Protocol):
    """What every game's state has. `removed` is the beaten monsters that the GM has removed."""

    @property
    def ending(self) -> str: ...
    @property
    def counted(self) -> tuple[str, ...]: ...
    @property
    def removed(self) -> tuple[Beaten, ...]: ...


F = TypeVar("F", bound=Fighter)


class WorkingState(ABC, Generic[F]):
    """The base of the working copy on which one command is played out.

    Combatants are immutable, so hold on to an id and look it up again after any change.
    `counted` has a name once for each id that has been given out under it, and is stored.
    """

    def __init__(self, fighters: Iterable[F], state: Stored, dice: Dice) -> None:
        self.all = {each.id: each for each in fighters}
        self.counted, self.removed = state.counted, state.removed
        self.dice = dice
        self.events: list[Event] = []
        self.allowance = Allowance()

    @abstractmethod
    def state(self) -> Any:
        """The game's state as it stands."""

    def __getitem__(self, who: str) -> F:
        return self.all[who]

    def put(self, fighter: F) -> None:
        self.all[fighter.id] = fighter

    def record(self, event: Event) -> None:
        self.events.append(event)

    def count(self, name: str) -> int:
        """Secret things are counted under names of their own, so no number betrays them."""
        self.counted = (*self.counted, name)
        return self.counted.count(name)

    def enlist(self, monster: F) -> str:
        """Add a monster that has its `kind` and plain name, under an id and number of its own."""
        if monster.hidden:
            number = self.count("hidden")
            who, name = f"hidden-{number}", f"{monster.name} H{number}"
        else:
            number = self.count(f"monster {monster.kind}")
            # The first of a kind shows no number until a second appears.
            if number == 2 and (first := self.all.get(f"{monster.kind}-1")):
                self.put(replace(first, name=f"{monster.name} 1"))
            who = f"{monster.kind}-{number}"
            name = f"{monster.name} {number}" if number > 1 else monster.name
        self.put(replace(monster, id=who, name=name, unnumbered=monster.hidden))
        return who

    def unhide(self, who: str) -> str:
        """Returns its id, which is new if the players have never seen it."""
        it = replace(self.all[who], hidden=False)
        if not it.unnumbered:
            self.put(it)
            return who
        del self.all[who]
        return self.enlist(replace(it, name=it.name.rpartition(" ")[0]))
