"""This game's own facts, beside the shared ones in `rules.core.combat.events`.

What the rules call an Event is a story on the track. The facts about one are named `Story…`.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.combat import events
from rules.core.combat.events import (
    CombatantEvent,
    Event,
    PublicEvent,
    RollEvent,
    Who,
)
from rules.systems.destiny.schema.effects import TimedEffect
from rules.systems.destiny.terms import Ailment


class BattleBegan(PublicEvent):
    pass


@dataclass(frozen=True)
class SetupChanged(PublicEvent):
    setup: str


@dataclass(frozen=True)
class StoryHappened(PublicEvent):
    name: str
    text: str


@dataclass(frozen=True)
class StoryChanged(Event):
    """It `passed` if its tick came and its d6 failed."""

    name: str
    how: Literal["scheduled", "cancelled", "passed"]
    tick: int
    secret: bool

    def for_players(self) -> Self | None:
        return None if self.secret else self


class DrawnFromBag(CombatantEvent):
    pass


@dataclass(frozen=True)
class InitiativeRolled(RollEvent):
    tick: int


@dataclass(frozen=True)
class Resisted(RollEvent):
    """A roll to shake off an ailment."""

    ailment: Ailment
    succeeded: bool


@dataclass(frozen=True)
class Delayed(CombatantEvent):
    tick: int
    later: bool


class RecoveredSooner(CombatantEvent):
    pass


class Stepped(events.Moved):
    pass


class Placed(events.Moved):
    pass


@dataclass(frozen=True)
class Pushed(events.Moved):
    squares: int
    pulled: bool


@dataclass(frozen=True)
class Turned(CombatantEvent):
    by: Literal["itself", "effect", "gm"]


@dataclass(frozen=True)
class UsedAbility(events.Used):
    """One that is `rolled` is followed by a `Struck` for each roll."""

    spell: bool = False
    rolled: bool = False


class Guarded(events.Used):
    pass


class Stirred(events.Used):
    pass


class Reflected(CombatantEvent):
    pass


@dataclass(frozen=True)
class Covered(CombatantEvent):
    friend: Who


@dataclass(frozen=True)
class Struck(events.Attacked):
    """The table's last row is a critical success. What a `barrier` stops is a failure."""

    behind: bool = False
    barrier: bool = False


class HitFor(events.Damaged):
    """By the `Struck` before it."""


@dataclass(frozen=True)
class Harmed(events.Damaged):
    """With no roll. The GM's damage has no `source`."""

    source: str = ""


class PaidHp(events.Damaged):
    pass


@dataclass(frozen=True)
class LostPart(events.LostShare):
    """One in `parts` of what was left."""

    parts: int = 1


class Revived(events.Healed):
    """The hp that a defeated combatant gets up with."""


class RoseAgain(events.Healed):
    """By a second life, in place of being defeated."""


@dataclass(frozen=True)
class PointsChanged(CombatantEvent):
    """Players do not know the `amount` of a secret combatant. It is negative for a `loss`."""

    points: Literal["mp", "Focus"]
    amount: int | None
    loss: bool

    def for_players(self) -> Self | None:
        seen = replace(self, amount=None) if self.who.secret else self
        return None if self.who.hidden else seen


@dataclass(frozen=True)
class Stole(CombatantEvent):
    gil: int


@dataclass(frozen=True)
class Repaid(CombatantEvent):
    """What a hero had borrowed, as the battle ends."""

    hp: int
    mp: int


class Scanned(events.NumbersShown):
    pass


@dataclass(frozen=True)
class Afflicted(events.EffectBegan):
    ailment: Ailment


@dataclass(frozen=True)
class WasImmune(CombatantEvent):
    ailment: Ailment


@dataclass(frozen=True)
class Cured(CombatantEvent):
    """Each ailment has an `EffectEnded` too."""

    ailments: tuple[Ailment, ...]


@dataclass(frozen=True)
class GainedEffect(events.EffectBegan):
    effect: TimedEffect


@dataclass(frozen=True)
class EffectRemoved(CombatantEvent):
    """By the GM. It has an `EffectEnded` too."""

    effect: TimedEffect


class Dispelled(CombatantEvent):
    """Each effect has an `EffectEnded` too."""


class OfferedSurrender(CombatantEvent):
    pass


class Surrendered(events.Fled):
    pass


@dataclass(frozen=True)
class TruceChanged(CombatantEvent):
    how: Literal["proposed", "agreed", "withdrawn"]


class Died(CombatantEvent):
    """By their player's choice."""
