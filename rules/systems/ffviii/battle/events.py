"""This game's own events, and its details for the shared ones."""

from dataclasses import dataclass, replace
from typing import Self

from rules.art import gallery
from rules.core.checks import Outcome
from rules.core.combat import events
from rules.core.combat.events import (
    CombatantEvent,
    NumbersEvent,
    PublicEvent,
    RollEvent,
    Who,
)
from rules.core.log import Rolled
from rules.systems.ffviii.terms import Attribute, Menu, Status, Surprise


@dataclass(frozen=True)
class Surprised(PublicEvent):
    surprise: Surprise


@dataclass(frozen=True)
class OrderRolled(PublicEvent):
    """Everyone knows the `totals`, even of a secret roll. `note` is for one who rolled alone."""

    totals: tuple[tuple[Who, int], ...]
    rolls: tuple[Rolled, ...]
    note: str = ""

    def for_players(self) -> Self:
        return replace(self, rolls=events.shown_rolls(self.rolls))


@dataclass(frozen=True)
class TurnLost(CombatantEvent):
    """With no `status` to blame, the GM skipped it."""

    status: Status | None = None


class TurnGiven(CombatantEvent):
    pass


class Guarded(events.Used):
    pass


@dataclass(frozen=True, kw_only=True)
class MoveUsed(events.Used):
    menu: Menu
    rolled: bool
    move_id: str = ""

    @property
    def summoned(self) -> str:
        drawing = f"guardian-{self.move_id}"
        return drawing if self.menu == Menu.GF and drawing in gallery.names("monsters") else ""


@dataclass(frozen=True, kw_only=True)
class Struck(events.Attacked):
    """`note` is the reason for a critical, which everyone knows even of a secret roll."""

    note: str


@dataclass(frozen=True)
class FlewClear(CombatantEvent):
    name: str


@dataclass(frozen=True)
class Tried(RollEvent):
    """A roll other than an attack."""

    outcome: Outcome
    note: str


class TriedToFlee(Tried):
    pass


@dataclass(frozen=True)
class TriedToDraw(Tried):
    """A failure names no `spell`, since that may be a secret. One that is cast is not `stocked`."""

    source: Who
    spell: str
    stocked: int | None


class RanDry(CombatantEvent):
    pass


class Returned(CombatantEvent):
    pass


class Wounded(events.Damaged):
    """By the attack just before it."""


class Crushed(events.LostShare):
    pass


class Poisoned(events.LostShare):
    pass


class Perished(events.LostShare):
    pass


@dataclass(frozen=True)
class Shielded(CombatantEvent):
    amount: int
    by: str


class LimitOpened(NumbersEvent):
    pass


@dataclass(frozen=True)
class EffectAdded(events.EffectBegan):
    turns: int


class EffectDropped(events.EffectEnded):
    """It was used up or replaced, or its bearer fell or fled."""


@dataclass(frozen=True)
class WasImmune(CombatantEvent):
    name: str


class Scanned(CombatantEvent):
    pass


@dataclass(frozen=True)
class StockLost(CombatantEvent):
    spell: str
    count: int


@dataclass(frozen=True)
class StockSet(CombatantEvent):
    spell: str
    count: int


@dataclass(frozen=True)
class JunctionChanged(CombatantEvent):
    """With a stock of `count`, the attribute has moved by `change` to `score`."""

    attribute: Attribute
    change: int
    score: int
    spell: str
    count: int


@dataclass(frozen=True)
class UseRefunded(NumbersEvent):
    name: str
