"""What happens in this game's battles, beyond the shared events."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.combat import events
from rules.core.combat.events import CombatantEvent, Event, PublicEvent, RollEvent, Who
from rules.core.stats import Part, Stat
from rules.systems.ffd20.schema.effects import ForcedMove, Lingering
from rules.systems.ffd20.terms import Condition, Cost

# Hit points


@dataclass(frozen=True)
class Wounded(events.Damaged):
    """Temporary hit points took `absorbed` more of the blow. `source` is a power or a trait."""

    absorbed: int | None = 0
    cause: Literal["attack", "effect", "ongoing"] = "attack"
    source: str = ""

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return seen and replace(seen, absorbed=None if self.who.secret else self.absorbed)


class Paid(events.Damaged):
    """Hit points given up. The `blow` is the price asked."""

    @property
    def number(self) -> int | None:
        return self.blow if self.who.secret else self.amount


class Halved(events.Damaged):
    """The `blow` is the most that it could take."""

    @property
    def number(self) -> int | None:
        return self.amount


@dataclass(frozen=True)
class Regained(events.Healed):
    """Healing counts up from 0, so the part of the amount that was `below_zero` came free."""

    below_zero: int | None = 0
    surge: bool = False

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return seen and replace(seen, below_zero=None if self.who.secret else self.below_zero)


class Rallied(Regained):
    """By a death save."""


@dataclass(frozen=True)
class Spared(events.Healed):
    """An interrupt took back `offered` damage of a power's hit. `temp` came back as temporary."""

    power: str = ""
    offered: int = 0
    temp: int | None = 0

    def for_players(self) -> Self | None:
        seen = super().for_players()
        return seen and replace(seen, temp=None if self.who.secret else self.temp)


@dataclass(frozen=True)
class Bolstered(CombatantEvent):
    """Temporary hit points, of which it keeps the higher number."""

    had: int | None
    offered: int | None

    def for_players(self) -> Self | None:
        seen = replace(self, had=None, offered=None) if self.who.secret else self
        return None if self.who.hidden else seen


@dataclass(frozen=True)
class HealingFailed(CombatantEvent):
    reason: Literal["cursed", "no-surge"]


@dataclass(frozen=True)
class Dropped(events.Fell):
    status: str


@dataclass(frozen=True)
class StatusChanged(CombatantEvent):
    """It became bloodied, or passed between dying and dead."""

    status: str


@dataclass(frozen=True)
class DeathSaved(RollEvent):
    """`failures` is how many it has failed if it failed this one, and otherwise 0."""

    failures: int


# Powers and other actions


@dataclass(frozen=True)
class PowerUsed(events.Used):
    """A `single_attack` makes one roll against one target."""

    charge: bool = False
    single_attack: bool = False


@dataclass(frozen=True, kw_only=True)
class AttackRolled(events.Attacked):
    """`damage` is recorded next, as an event of its own.

    Everyone can see the `defense_changes` that effects make, and only the GM the `defense`.
    """

    charge: bool
    single_attack: bool
    unarmed: bool
    against: str
    defense: Stat | None
    defense_changes: tuple[Part, ...]
    damage: Wounded | None

    def for_players(self) -> Self | None:
        seen = super().for_players()
        damage = self.damage and self.damage.for_players()
        return seen and replace(seen, defense=None, damage=damage)


@dataclass(frozen=True)
class Covered(CombatantEvent):
    """It takes an attack in the place of an ally."""

    ally: Who


@dataclass(frozen=True)
class LeftToTable(PublicEvent):
    """`rule` is the part of a power's entry that the engine cannot apply."""

    rule: str


@dataclass(frozen=True)
class Manoeuvred(CombatantEvent):
    kind: Literal["stand", "second-wind", "action-point", "opportunity", "readied", "front", "back"]


@dataclass(frozen=True)
class Improvised(CombatantEvent):
    """`what` is as its player typed it."""

    cost: Cost
    what: str


@dataclass(frozen=True)
class Readied(CombatantEvent):
    """What a monster has readied, and for when, is `private` to the GM."""

    power: str
    when: str
    private: bool

    def for_players(self) -> Self | None:
        seen = replace(self, power="", when="") if self.private else self
        return None if self.who.hidden else seen


@dataclass(frozen=True)
class Walked(events.Moved):
    shift: bool


@dataclass(frozen=True)
class Shoved(events.Moved):
    shove: ForcedMove


@dataclass(frozen=True)
class Stole(CombatantEvent):
    gil: int


class Scanned(CombatantEvent):
    pass


@dataclass(frozen=True)
class ActionGained(CombatantEvent):
    """`when` is `never` if its turn can hold no more."""

    action: Cost
    when: Literal["now", "next-turn", "never"]


class StrikeOffered(CombatantEvent):
    pass


@dataclass(frozen=True)
class PowerRegained(CombatantEvent):
    power: str
    private: bool
    by_gm: bool = False

    def for_players(self) -> Self | None:
        return None if self.who.hidden or self.private else self


@dataclass(frozen=True)
class RechargeRolled(Event):
    who: Who
    power: str
    face: int
    needed: int


# Lasting effects


@dataclass(frozen=True)
class EffectGained(events.EffectBegan):
    effect: Lingering
    power: str
    source: Who | None

    def for_players(self) -> Self | None:
        seen = replace(self, source=None) if self.source and self.source.hidden else self
        return None if self.who.hidden else seen


@dataclass(frozen=True)
class WasImmune(CombatantEvent):
    condition: Condition


@dataclass(frozen=True)
class Freed(CombatantEvent):
    """Nothing keeps these conditions up any longer."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class EffectsRemoved(CombatantEvent):
    """Before their time. Each comes with the name of its power, and none is a condition."""

    effects: tuple[tuple[Lingering, str], ...]


@dataclass(frozen=True)
class SaveRolled(RollEvent):
    effect: Lingering
    power: str
    saved: bool


@dataclass(frozen=True)
class Sustained(CombatantEvent):
    """It has `kept` a power up, or had no action left with which to."""

    power: str
    kept: bool


# Turns


@dataclass(frozen=True)
class InitiativeRolled(RollEvent):
    total: int


@dataclass(frozen=True)
class InitiativesRolled(Event):
    """By the app, for several who are all seen or all hidden."""

    results: tuple[InitiativeRolled, ...]

    def for_players(self) -> Self | None:
        seen = tuple(filter(None, (each.for_players() for each in self.results)))
        return replace(self, results=seen) if seen else None


class SurpriseRoundBegan(events.RoundBegan):
    pass


@dataclass(frozen=True)
class Delayed(CombatantEvent):
    after: Who


class LayInWait(CombatantEvent):
    pass


class CutIn(CombatantEvent):
    """The GM has given it an action out of turn."""


class MilestoneReached(CombatantEvent):
    pass


@dataclass(frozen=True)
class XpEarned(Event):
    xp: int
