"""The state of a battle: one immutable document, stored as JSON after every command."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from rules.core.combat.battle import Beaten
from rules.core.combat.storage import StoredOnce
from rules.core.combat.working_state import Fighter
from rules.core.stats import signed
from rules.systems.ffviii.battle.block import StatBlock
from rules.systems.ffviii.battle.stats import CombatStats, stats_of
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import Numbers, label_of
from rules.systems.ffviii.terms import Status, draws_in, limit_opens_at

SHIELD = "shield"


@dataclass(frozen=True, slots=True)
class ActiveEffect:
    """`what` is a status, `SHIELD`, or the key of a stat that it changes by `amount`.

    `name` caused it. It ends when its bearer has finished `turns` more turns.
    """

    name: str
    what: str
    turns: int
    amount: int = 0

    @property
    def label(self) -> str:
        if self.what in set(Status):
            return self.what.capitalize()
        if self.what == SHIELD:
            return f"a shield of {self.amount}"
        return f"{signed(self.amount)} {label_of(self.what.removeprefix('attribute.'))}"


@dataclass(frozen=True)
class Combatant(Fighter):
    """`used` counts the uses of its moves, by key. It has `acted` once its turn in this round is
    over, and has a `second_command` to come between the two commands of a turn under Haste.
    A monster has been `drawn` from so many times."""

    block: StoredOnce[StatBlock]
    hp: int
    initiative: int | None = None
    acted: bool = False
    second_command: bool = False
    fled: bool = False
    stock: dict[str, int] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    effects: tuple[ActiveEffect, ...] = ()
    drawn: int = 0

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

    @cached_property
    def stats(self) -> CombatStats:
        stock = tuple((it.spell, self.stock.get(it.spell, 0)) for it in self.block.junctions)
        held = tuple((it.name, it.what, it.amount) for it in self.effects)
        return stats_of(self.block, stock, held)

    @property
    def numbers(self) -> Numbers:
        return self.stats.numbers

    @property
    def most_hp(self) -> int:
        return self.block.most_hp

    @property
    def draws_left(self) -> int:
        return draws_in(boss=self.block.boss) - self.drawn

    @property
    def at_limit(self) -> bool:
        return self.hp <= limit_opens_at(self.block.most_hp) or self.under(Status.AURA)

    @property
    def condition(self) -> str:
        """What anyone can see of it, whatever its numbers."""
        if self.fled:
            return "fled"
        if not self.hp:
            return "KO" if self.hero else "defeated"
        return "wounded" if self.hp <= self.most_hp // 2 else ""

    def under(self, status: str) -> bool:
        return any(each.what == status for each in self.effects)

    def left(self, move: Move) -> int | None:
        return None if move.uses is None else max(move.uses - self.used.get(move.key, 0), 0)


@dataclass(frozen=True, slots=True)
class State:
    """Round 0 is before the battle begins. `turn` is whose it is.

    `spells` freezes each one that is stocked or can be drawn, and `spells_shown` is the kinds of
    monster that were drawn from or scanned. `harsh` and `fresh_summons` are its house rules.
    """

    combatants: tuple[Combatant, ...] = ()
    spells: dict[str, StoredOnce[Move]] = field(default_factory=dict)
    round: int = 0
    turn: str = ""
    spells_shown: tuple[str, ...] = ()
    ending: str = ""
    counted: tuple[str, ...] = ()
    harsh: bool = False
    fresh_summons: bool = False
    removed: tuple[Beaten, ...] = ()

    def find(self, who: str) -> Combatant | None:
        return next((each for each in self.combatants if each.id == who), None)

    def shows_spells(self, monster: Combatant) -> bool:
        return monster.known or monster.kind in self.spells_shown


def precedence(it: Combatant) -> tuple[bool, int, bool]:
    """Sorts into the order of play. Heroes win ties, and then whoever came first."""
    return it.initiative is None, -(it.initiative or 0), not it.hero
