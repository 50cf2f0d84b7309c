"""Powers and traits with their owner's numbers worked in, ready to show or to freeze."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.core.stats import Stat
from rules.systems.ffd20 import power_text
from rules.systems.ffd20.schema.effects import (
    Effect,
    ForcedMove,
    GrantRider,
    GrantTrigger,
    Heal,
    Rider,
    Trigger,
    WithAmount,
    Zone,
    recipient,
)
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Ability, Cost, Defense, Element, Usage

# Before a move's id, in the key of the action that uses it.
USE = "use:"
NO_CHARGE = "Only a melee attack that takes a standard action can be part of a charge."


@dataclass(frozen=True, slots=True)
class Edge:
    name: str
    rider: Rider


@dataclass(frozen=True, slots=True)
class Reaction:
    name: str
    trigger: Trigger


@dataclass(frozen=True)
class Move:
    """A basic attack or a power. `closed` says why its owner cannot use it at all."""

    id: str
    name: str
    how: Technique
    attack: Stat | None = None
    damage: Stat | None = None
    edges: tuple[Edge, ...] = ()
    text: str = ""
    origin: str = ""
    basic: bool = False
    closed: str = ""

    @cached_property
    def requires(self) -> str:
        return "" if self.how.requires == "nothing" else self.how.requires

    @cached_property
    def element(self) -> Element | None:
        return self.how.damage.element if self.how.damage else None

    @cached_property
    def against(self) -> Defense | None:
        return self.how.attack.vs if self.how.attack else None

    @cached_property
    def hostile(self) -> bool:
        return self.how.side == "foe"

    @cached_property
    def melee(self) -> bool:
        return self.how.reach == "melee"

    @cached_property
    def spreads(self) -> bool:
        return self.how.spreads

    @cached_property
    def lays(self) -> tuple[Zone, ...]:
        """Its zones and walls."""
        return tuple(it for it in self.how.effects if isinstance(it, Zone) and it.do != "aura")

    @cached_property
    def shoves(self) -> tuple[ForcedMove, ...]:
        """Those by which its user moves its target."""
        moves = (each for each in self.how.effects if isinstance(each, ForcedMove))
        return tuple(each for each in moves if each.to == "target" and each.do != "shift")

    @cached_property
    def only_shoves(self) -> bool:
        return bool(self.shoves) and not self.damage and self.shoves == self.how.effects

    @cached_property
    def at_will(self) -> bool:
        return self.how.usage is Usage.AT_WILL

    @cached_property
    def once_in_a_turn(self) -> bool:
        return self.how.action is not Cost.STANDARD and self.how.usage is not Usage.CONSUMABLE

    @cached_property
    def chooses_ally(self) -> bool:
        return any(recipient(each) == "ally" for each in self.how.effects)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        usage, *rest = power_text.tags(self.how)
        return "Basic attack" if self.basic else usage, *rest

    @cached_property
    def lines(self) -> tuple[str, ...]:
        if self.damage:
            return power_text.lines(self.how, self.damage.text)
        # Any damage text leaves out the attack line, which the move's own stat stands in for.
        return power_text.lines(self.how, "0" if self.attack else "")

    @cached_property
    def figures(self) -> tuple[Stat, ...]:
        """Its attack and its damage, which is named if it would be a bare number."""
        damage = self.damage
        if damage and not damage.dice:
            damage = replace(damage, unit="damage")
        return tuple(each for each in (self.attack, damage) if each)

    @cached_property
    def why_no_charge(self) -> str:
        how = self.how
        if how.reach != "melee" or how.action is not Cost.STANDARD:
            return NO_CHARGE
        if how.usage is Usage.DAILY and not how.charge:
            return "A daily power cannot be used on a charge unless it says so."
        return ""

    def uses_left(self, spent: tuple[str, ...]) -> int | None:
        if self.at_will:
            return None
        return max(self.how.uses - spent.count(self.id), 0)


def technique_of(power: Technique, **changes: object) -> Technique:
    """Only the rules of a power, without the id, name and text of its entry."""
    fields = {name: getattr(power, name) for name in Technique.model_fields}
    return Technique.model_construct(None, **fields | changes)


@dataclass(frozen=True, slots=True)
class Owner:
    """Works an owner's ability bonuses, and its bonus to healing, into what it can do."""

    bonus_of: Callable[[Ability | None], int]
    healing: int = 0

    def technique(self, power: Technique) -> Technique:
        lists = {name: self.effects(getattr(power, name)) for name in ("hit", "miss", "effect")}
        return technique_of(power, riders=tuple(map(self.rider, power.riders)), **lists)

    def rider(self, rider: Rider) -> Rider:
        damage = rider.damage + self.bonus_of(rider.plus)
        return rider.model_copy(update={"damage": damage, "plus": None})

    def trigger(self, trigger: Trigger) -> Trigger:
        return trigger.model_copy(update={"effects": self.effects(trigger.effects)})

    def effects(self, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(map(self._effect, effects))

    def _effect(self, effect: Effect) -> Effect:
        match effect:
            case GrantRider():
                return effect.model_copy(update={"rider": self.rider(effect.rider)})
            case GrantTrigger():
                return effect.model_copy(update={"trigger": self.trigger(effect.trigger)})
            case Zone():
                return effect.model_copy(update={"effects": self.effects(effect.effects)})
            case WithAmount():
                more = self.bonus_of(effect.plus) + (
                    self.healing if isinstance(effect, Heal) else 0
                )
                return effect.model_copy(update={"amount": effect.amount + more, "plus": None})
        return effect
