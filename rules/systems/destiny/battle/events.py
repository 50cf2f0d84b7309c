"""This game's own facts, beside the shared ones in `rules.core.combat.events`.

What the rules call an Event is a story on the track. The facts about one are named `Story…`.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.combat.events import (
    Attacked,
    CombatantEvent,
    Damaged,
    EffectBegan,
    Event,
    Fled,
    Healed,
    Moved,
    NumbersShown,
    PublicEvent,
    Used,
    Who,
    shown_rolls,
)
from rules.core.log import Rolled
from rules.systems.destiny.schema.effects import TimedEffect
from rules.systems.destiny.terms import Ailment


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class DrawnFromBag(CombatantEvent):
    pass


@dataclass(frozen=True)
class RollEvent(CombatantEvent):
    rolls: tuple[Rolled, ...]

    def for_players(self) -> Self | None:
        return None if self.who.hidden else replace(self, rolls=shown_rolls(self.rolls))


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


@dataclass(frozen=True)
class RecoveredSooner(CombatantEvent):
    pass


@dataclass(frozen=True)
class Stepped(Moved):
    pass


@dataclass(frozen=True)
class Placed(Moved):
    pass


@dataclass(frozen=True)
class Pushed(Moved):
    squares: int
    pulled: bool


@dataclass(frozen=True)
class Turned(CombatantEvent):
    by: Literal["itself", "effect", "gm"]


@dataclass(frozen=True)
class UsedAbility(Used):
    """One that is `rolled` is followed by a `Struck` for each roll."""

    spell: bool = False
    rolled: bool = False


@dataclass(frozen=True)
class Guarded(Used):
    pass


@dataclass(frozen=True)
class Stirred(Used):
    pass


@dataclass(frozen=True)
class Reflected(CombatantEvent):
    pass


@dataclass(frozen=True)
class Covered(CombatantEvent):
    friend: Who


@dataclass(frozen=True)
class Struck(Attacked):
    """The table's last row is a critical success. What a `barrier` stops is a failure."""

    behind: bool = False
    barrier: bool = False


@dataclass(frozen=True)
class HitFor(Damaged):
    """By the `Struck` before it."""


@dataclass(frozen=True)
class Harmed(Damaged):
    """With no roll. The GM's damage has no `source`."""

    source: str = ""


@dataclass(frozen=True)
class PaidHp(Damaged):
    pass


@dataclass(frozen=True)
class LostShare(Damaged):
    """One in `parts` of what was left, so even the blow would tell a secret combatant's hp."""

    parts: int = 1

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return replace(seen, blow=None) if seen and self.who.secret else seen


@dataclass(frozen=True)
class Revived(Healed):
    """The hp that a defeated combatant gets up with."""


@dataclass(frozen=True)
class RoseAgain(Healed):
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
class Scanned(NumbersShown):
    pass


@dataclass(frozen=True)
class Afflicted(EffectBegan):
    ailment: Ailment


@dataclass(frozen=True)
class WasImmune(CombatantEvent):
    ailment: Ailment


@dataclass(frozen=True)
class Cured(CombatantEvent):
    """Each ailment has an `EffectEnded` too."""

    ailments: tuple[Ailment, ...]


@dataclass(frozen=True)
class GainedEffect(EffectBegan):
    effect: TimedEffect


@dataclass(frozen=True)
class EffectRemoved(CombatantEvent):
    """By the GM. It has an `EffectEnded` too."""

    effect: TimedEffect


@dataclass(frozen=True)
class Dispelled(CombatantEvent):
    """Each effect has an `EffectEnded` too."""


@dataclass(frozen=True)
class OfferedSurrender(CombatantEvent):
    pass


@dataclass(frozen=True)
class Surrendered(Fled):
    pass


@dataclass(frozen=True)
class TruceChanged(CombatantEvent):
    how: Literal["proposed", "agreed", "withdrawn"]


@dataclass(frozen=True)
class Died(CombatantEvent):
    """By their player's choice."""
