"""All that the rules ask about where combatants stand, and the answers when there is no map."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from rules.grid.squares import Space
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Condition

if TYPE_CHECKING:
    from rules.systems.ffd20.battle.state import Combatant

# Ticked by the GM, it lets a power reach a target whatever the map or the rows say.
IN_RANGE = "in-range"
_SLIPS_PAST = frozenset((Condition.UNSEEN, Condition.INVISIBLE))


class Positions(Protocol):
    """The methods named `after_…` change nothing, and return those whose position is different."""

    def beside(self, it: Combatant) -> list[Combatant]:
        """Everyone next to it, in the order of initiative."""

    def why_out_of_range(self, user: Combatant, move: Move, target: Combatant) -> str: ...

    def reaches(self, user: Combatant, other: Combatant, squares: int = 0) -> bool:
        """For an effect that has no target: over so many squares, or else as far as a shout."""

    def circumstances(
        self,
        user: Combatant,
        move: Move,
        target: Combatant,
        ticked: tuple[str, ...],
        origin: Space | None = None,
    ) -> tuple[str, ...]:
        """The cover, concealment and advantage of an attack, given all that its form ticks.

        An area takes cover from its `origin`.
        """

    def after_melee(self, user: Combatant, targets: tuple[str, ...]) -> list[Combatant]: ...

    def after_moving(self, mover: Combatant) -> list[Combatant]: ...


@dataclass(frozen=True, slots=True)
class Mapless:
    """The table ticks what applies. Two are side by side from a melee attack until one moves.

    Each side has a front row, which keeps melee attacks off its back row.
    """

    everyone: Collection[Combatant]

    def beside(self, it: Combatant) -> list[Combatant]:
        return [each for each in self.everyone if it.id in each.engaged or each.id in it.engaged]

    def why_out_of_range(self, user: Combatant, move: Move, target: Combatant) -> str:
        return why_airborne(move, target) or self._why_screened(user, move, target)

    def _why_screened(self, user: Combatant, move: Move, target: Combatant) -> str:
        how = move.how
        reach = how.burst if how.reach == "close" else how.melee_range
        if not (target.behind and move.hostile) or how.shoots or reach > 1:
            return ""
        slips_past = user.flying or user.hidden or user.has_any(_SLIPS_PAST)
        if slips_past or in_melee(user, target) or not (guards := self.front_row(target)):
            return ""
        return f"{target.name} is in the back row, behind {guards[0].name}."

    def front_row(self, it: Combatant) -> list[Combatant]:
        """The others of its side who would stand in a foe's way."""
        side = (each for each in self.everyone if each.friendly == it.friendly and each.id != it.id)
        return [e for e in side if not (e.behind or e.inert or e.hidden or e.airborne)]

    def reaches(self, user: Combatant, other: Combatant, squares: int = 0) -> bool:
        return True

    def circumstances(
        self,
        user: Combatant,
        move: Move,
        target: Combatant,
        ticked: tuple[str, ...],
        origin: Space | None = None,
    ) -> tuple[str, ...]:
        pairs = (each.partition(":") for each in ticked)
        return tuple(tick for tick, _, whom in pairs if whom in ("", target.id))

    def after_melee(self, user: Combatant, targets: tuple[str, ...]) -> list[Combatant]:
        return [replace(user, engaged=targets)] if user.engaged != targets else []

    def after_moving(self, mover: Combatant) -> list[Combatant]:
        left_behind = [
            replace(each, engaged=tuple(who for who in each.engaged if who != mover.id))
            for each in self.everyone
            if mover.id in each.engaged
        ]
        return left_behind + self.after_melee(mover, ())


def in_melee(one: Combatant, other: Combatant) -> bool:
    """Without a map."""
    return one.id in other.engaged or other.id in one.engaged


def why_airborne(move: Move, target: Combatant) -> str:
    aloft = move.hostile and target.airborne
    return f"{target.name} is airborne and out of reach." if aloft else ""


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
        and not (each.down or each.airborne or it.airborne)
    ]
