"""What happened in a battle, as facts. A game adds events of its own to these.

An amount is what happened, not what was offered. Sentences are for the narrator to make.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.checks import Outcome
from rules.core.log import Rolled
from rules.grid.squares import Square

HP = "hp"


@dataclass(frozen=True, slots=True)
class Who:
    """A combatant as it was at that moment. The numbers of a `secret` one are the GM's alone."""

    id: str
    name: str
    hero: bool = False
    hidden: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Event:
    def for_players(self) -> Self | None:
        """What players may know of it, which is nothing unless a subclass says otherwise."""
        return None


class PublicEvent(Event):
    def for_players(self) -> Self | None:
        return self


@dataclass(frozen=True)
class CombatantEvent(Event):
    """Seen by everyone who can see the combatant."""

    who: Who

    def for_players(self) -> Self | None:
        return None if self.who.hidden else self


class NumbersEvent(CombatantEvent):
    """One that would give a monster's numbers away."""

    def for_players(self) -> Self | None:
        return None if self.who.hidden or self.who.secret else self


def shown_rolls(rolls: tuple[Rolled, ...]) -> tuple[Rolled, ...]:
    return tuple(each for each in rolls if not each.secret)


@dataclass(frozen=True)
class RollEvent(CombatantEvent):
    """One with rolls, of which players see those that are not secret."""

    rolls: tuple[Rolled, ...] = field(default=(), kw_only=True)

    def for_players(self) -> Self | None:
        return None if self.who.hidden else replace(self, rolls=shown_rolls(self.rolls))


@dataclass(frozen=True)
class BattleOpened(PublicEvent):
    """`foes` are the monsters in sight."""

    foes: tuple[Who, ...]


@dataclass(frozen=True)
class RoundBegan(PublicEvent):
    number: int


@dataclass(frozen=True)
class BattleEnded(PublicEvent):
    ending: str


class CutShort(PublicEvent):
    """The command has set off all that one command may."""


class TurnBegan(CombatantEvent):
    pass


class Joined(CombatantEvent):
    pass


class Appeared(CombatantEvent):
    pass


class Vanished(CombatantEvent):
    pass


class Removed(CombatantEvent):
    pass


class Fled(CombatantEvent):
    pass


class Fell(CombatantEvent):
    pass


class GotUp(CombatantEvent):
    pass


@dataclass(frozen=True)
class Moved(CombatantEvent):
    """`to` is a square or a rank, in the game's own name for it."""

    to: str

    @property
    def trail(self) -> tuple[Square, ...]:
        """The squares that it is seen to cross, on a map."""
        return ()


@dataclass(frozen=True)
class Spread(CombatantEvent):
    """What it did covers these squares of a map."""

    squares: tuple[Square, ...]
    element: str


@dataclass(frozen=True)
class Used(CombatantEvent):
    """A power, a spell, an item or a plain action such as guarding."""

    name: str
    targets: tuple[Who, ...] = ()

    @property
    def summoned(self) -> str:
        """The drawing of whatever it calls onto the stage."""
        return ""


@dataclass(frozen=True)
class Attacked(CombatantEvent):
    """One roll to hit. Any harm that it does is a `Damaged` of its own."""

    target: Who
    name: str
    outcome: Outcome
    rolls: tuple[Rolled, ...] = ()

    def for_players(self) -> Self | None:
        if self.who.hidden or self.target.hidden:
            return None
        return replace(self, rolls=shown_rolls(self.rolls))


@dataclass(frozen=True)
class Damaged(CombatantEvent):
    """`amount` is the hit points lost. Of a secret combatant, players know only the `blow`."""

    amount: int | None
    blow: int | None
    element: str = ""
    rolls: tuple[Rolled, ...] = ()

    @property
    def number(self) -> int | None:
        """The one that the log gives, if any."""
        return self.blow

    def for_players(self) -> Self | None:
        amount = None if self.who.secret else self.amount
        seen = replace(self, amount=amount, rolls=shown_rolls(self.rolls))
        return None if self.who.hidden else seen


class LostShare(Damaged):
    """The blow follows from the combatant's hit points, so it is as secret as they are."""

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return replace(seen, blow=None) if seen and self.who.secret else seen


@dataclass(frozen=True)
class Healed(CombatantEvent):
    """`amount` is the hit points gained, which players do not know of a secret combatant."""

    amount: int | None
    rolls: tuple[Rolled, ...] = ()

    def for_players(self) -> Self | None:
        amount = None if self.who.secret else self.amount
        seen = replace(self, amount=amount, rolls=shown_rolls(self.rolls))
        return None if self.who.hidden else seen


@dataclass(frozen=True)
class EffectBegan(CombatantEvent):
    name: str


@dataclass(frozen=True)
class EffectEnded(CombatantEvent):
    name: str


@dataclass(frozen=True)
class NumbersShown(NumbersEvent):
    """The GM has shown a monster's numbers, or with `shown` false hidden them again."""

    shown: bool


@dataclass(frozen=True)
class NumberSet(NumbersEvent):
    """The GM has set the number with this `key`, which is `HP` for the hit points."""

    key: str
    label: str
    value: int
