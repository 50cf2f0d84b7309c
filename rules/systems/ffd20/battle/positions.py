"""All that the rules ask about where combatants stand, and the answers when there is no map."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Condition

if TYPE_CHECKING:
    from rules.systems.ffd20.battle.state import Combatant


class Positions(Protocol):
    """The methods named `after_…` change nothing, and return those whose position is different."""

    def beside(self, it: Combatant) -> list[Combatant]:
        """Everyone next to it, in the order of initiative."""

    def why_out_of_range(self, user: Combatant, move: Move, target: Combatant) -> str: ...

    def circumstances(
        self, user: Combatant, target: Combatant, ticked: tuple[str, ...]
    ) -> tuple[str, ...]:
        """The cover, concealment and advantage of an attack, given all that its form ticks."""

    def caught(self, user: Combatant, move: Move, chosen: tuple[str, ...]) -> tuple[str, ...]:
        """The ids of those whom a move affects, given the targets that its form ticks."""

    def after_melee(self, user: Combatant, targets: tuple[str, ...]) -> list[Combatant]: ...

    def after_moving(self, mover: Combatant) -> list[Combatant]: ...


@dataclass(frozen=True, slots=True)
class Mapless:
    """The table ticks what applies. Two are side by side from a melee attack until one moves."""

    everyone: Collection[Combatant]

    def beside(self, it: Combatant) -> list[Combatant]:
        return [each for each in self.everyone if it.id in each.engaged or each.id in it.engaged]

    def why_out_of_range(self, user: Combatant, move: Move, target: Combatant) -> str:
        aloft = move.hostile and target.has(Condition.AIRBORNE)
        return f"{target.name} is airborne and out of reach." if aloft else ""

    def circumstances(
        self, user: Combatant, target: Combatant, ticked: tuple[str, ...]
    ) -> tuple[str, ...]:
        pairs = (each.partition(":") for each in ticked)
        return tuple(tick for tick, _, whom in pairs if whom in ("", target.id))

    def caught(self, user: Combatant, move: Move, chosen: tuple[str, ...]) -> tuple[str, ...]:
        return chosen if move.how.targets else ()

    def after_melee(self, user: Combatant, targets: tuple[str, ...]) -> list[Combatant]:
        return [replace(user, engaged=targets)] if user.engaged != targets else []

    def after_moving(self, mover: Combatant) -> list[Combatant]:
        left_behind = [
            replace(each, engaged=tuple(who for who in each.engaged if who != mover.id))
            for each in self.everyone
            if mover.id in each.engaged
        ]
        return left_behind + self.after_melee(mover, ())


def tick_for(tick: str, target: str, most_targets: int) -> str:
    """As a form sends it. Where there can be several targets, all but a charge name theirs."""
    return tick if most_targets == 1 or tick == "charge" else f"{tick}:{target}"


def foes_in_melee(positions: Positions, it: Combatant) -> list[Combatant]:
    """That never joins the hidden to the seen."""
    return [
        each
        for each in positions.beside(it)
        if each.friendly != it.friendly
        and each.hidden == it.hidden
        and not (each.down or each.has(Condition.AIRBORNE) or it.has(Condition.AIRBORNE))
    ]
