"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from rules.core.combat.battle import Beaten
from rules.core.combat.working_state import Fighter
from rules.core.stats import Part
from rules.systems.ffviii.battle.block import Block
from rules.systems.ffviii.battle.stance import MODIFYING, Stance, Workings
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import Numbers
from rules.systems.ffviii.terms import Status, limit_opens_at

SHIELD = "shield"
# How many of each a block remembers.
MOST_STANCES, MOST_WORKINGS = 256, 4
_AURA = Status.AURA
# What may last without changing any number.
_INERT = frozenset((SHIELD, *Status)) - MODIFYING
ENDINGS = {
    "victory": "Victory!",
    "defeat": "The party has fallen.",
    "escape": "The party has escaped.",
    "over": "The battle is over.",
}


@dataclass(frozen=True, slots=True)
class Lasting:
    """`what` is a status, `SHIELD`, or the key of a stat that it changes by `amount`.

    `name` caused it. It ends when its bearer has finished `turns` more turns.
    """

    name: str
    what: str
    turns: int
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Combatant(Fighter):
    """`used` counts the uses of its deeds, by key. It has `acted` once its turn in this round is
    over, and is `hurrying` between the two commands of a turn under Haste."""

    block: Block
    hp: int
    initiative: int | None = None
    acted: bool = False
    hurrying: bool = False
    fled: bool = False
    stock: dict[str, int] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    lasting: tuple[Lasting, ...] = ()

    @property
    def present(self) -> bool:
        return self.hp > 0 and not (self.hidden or self.fled)

    @property
    def fallen(self) -> bool:
        return not (self.hp or self.hidden or self.fled)

    @property
    def spoils(self) -> tuple[Beaten, ...]:
        if self.hero or self.hp:
            return ()
        return (Beaten(self.name, self.kind, 0, self.block.boss, self.hidden),)

    @property
    def workings(self) -> Workings:
        block = self.block
        key = (self.lasting, *[self.stock.get(link.spell, 0) for link in block.junctions])
        if found := block.workings.get(key):
            return found
        if len(block.workings) >= MOST_WORKINGS:
            block.workings.clear()
        passing = tuple([(it.what, Part(it.name, it.amount)) for it in self.lasting if it.amount])
        numbers = Numbers(block.ledger, block.junctions, self.stock, passing)
        statuses = frozenset([each.what for each in self.lasting])
        found = block.workings[key] = Workings(numbers, block.traits, block.parry, statuses)
        return found

    @property
    def stance(self) -> Stance:
        block = self.block
        key: tuple[Hashable, ...] = ()
        for link in block.junctions:
            key += (link.bonus(self.stock.get(link.spell, 0)),)
        for each in self.lasting:
            if each.what not in _INERT:
                key += (each.what, each.amount)
        if not key:
            return block.bare
        if found := block.stances.get(key):
            return found
        if len(block.stances) >= MOST_STANCES:
            block.stances.clear()
        found = block.stances[key] = Stance(self.workings, block.deeds)
        return found

    @property
    def numbers(self) -> Numbers:
        return self.workings.numbers

    @property
    def most_hp(self) -> int:
        return self.block.most_hp

    @property
    def at_limit(self) -> bool:
        return self.hp <= limit_opens_at(self.block.most_hp) or self.under(_AURA)

    @property
    def condition(self) -> str:
        """What anyone can see of it, whatever its numbers."""
        if self.fled:
            return "fled"
        if not self.hp:
            return "KO" if self.hero else "defeated"
        return "wounded" if self.hp <= self.most_hp // 2 else ""

    def under(self, status: str) -> bool:
        for each in self.lasting:  # noqa: SIM110 (several times as quick as `any`)
            if each.what == status:
                return True
        return False

    def left(self, deed: Deed) -> int | None:
        return None if deed.uses is None else max(deed.uses - self.used.get(deed.key, 0), 0)


@dataclass(frozen=True, slots=True)
class State:
    """Round 0 is before the battle begins. `turn` is whose it is.

    `spells` freezes each one that is stocked or can be drawn, and `tapped` is the kinds of monster
    that were drawn from or scanned. `harsh` and `fresh_summons` are its house rules.
    """

    version: Literal[1]
    combatants: tuple[Combatant, ...] = ()
    spells: dict[str, Deed] = field(default_factory=dict)
    round: int = 0
    turn: str = ""
    tapped: tuple[str, ...] = ()
    ending: str = ""
    counted: tuple[str, ...] = ()
    harsh: bool = False
    fresh_summons: bool = False
    # The monsters that the GM removed once they were beaten.
    removed: tuple[Beaten, ...] = ()

    def find(self, who: str) -> Combatant | None:
        for each in self.combatants:
            if each.id == who:
                return each
        return None

    def shows_spells(self, monster: Combatant) -> bool:
        return monster.known or monster.kind in self.tapped


def precedence(it: Combatant) -> tuple[bool, int, bool]:
    """Sorts into the order of play. Heroes win ties, and then whoever came first."""
    return it.initiative is None, -(it.initiative or 0), not it.hero
