"""The battle as one combatant sees it when choosing: its friends, and its foes by urgency."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum
from operator import itemgetter
from typing import NamedTuple

from rules.grid.squares import Square
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.repertoire import Tactic
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.terms import Condition

# How much more urgent a foe is for having marked the chooser, for being its quarry, and for being
# in melee with it. A monster that walked past the front line would pay for it on a map.
_MARKER, _QUARRY, _NEAR_HERO, _NEAR_MONSTER = 4.0, 1.3, 1.15, 2.0
# A foe that is out of the fight for now, or hard to get at, is best left for later.
_POOR_TARGET = 0.3
_POOR_TARGETS = frozenset(
    (Condition.ASLEEP, Condition.PETRIFIED, Condition.COVERED, Condition.INVISIBLE)
)
# Monsters go for the heroes before their beasts.
_COMPANION = 0.4
# Heroes are a match for monsters with this many times their hit points.
_EVEN_FIGHT = 1.4
# Damage to the least urgent foe still counts for this share.
_LEAST_WEIGHT = 0.5


class Stand(NamedTuple):
    """The chooser as it would stand on a map, after moving in some `manner` or staying put.

    `toll` is what getting there and staying there would cost it. It may be for only one `foe`.
    """

    it: Combatant
    manner: str = ""
    toll: float = 0.0
    foe: str = ""


@dataclass(slots=True)
class Option:
    """A way to use a move, and what it is worth beyond its price."""

    worth: float
    tactic: Tactic
    targets: tuple[str, ...] = ()
    ally: str = ""
    ticks: tuple[str, ...] = ()
    square: Square | None = None
    stand: Stand | None = None


class Outlook:
    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it, self.usual_hit = state, it, it.block.repertoire.usual_hit

    @cached_property
    def friends(self) -> list[Combatant]:
        """With the chooser and the fallen."""
        it, side = self.it, self.it.friendly
        return [e for e in self.state.order if e.friendly == side and (e is it or not e.hidden)]

    @cached_property
    def ailing(self) -> list[Combatant]:
        """The friends who could do with a remedy."""
        return [each for each in self.friends if each.bloodied or each.saves_against]

    @cached_property
    def foes(self) -> list[Combatant]:
        """Those that can be attacked."""
        side = self.it.friendly
        return [
            each
            for each in self.state.order
            if each.friendly != side
            and not (each.down or each.hidden or each.has(Condition.AIRBORNE))
        ]

    @cached_property
    def near(self) -> set[str]:
        """The ids of the foes beside the chooser, who may be about to come out of hiding."""
        beside = {each.id for each in self.state.positions.beside(self.it)}
        aloft = self.it.has(Condition.AIRBORNE)
        return set() if aloft else beside.intersection(each.id for each in self.foes)

    @cached_property
    def pressed(self) -> bool:
        """Whether this is no time to keep anything for a later battle."""
        if not self.it.friendly or any(each.bloodied for each in self.friends):
            return True
        theirs = fsum(
            each.block.repertoire.usual_hit if each.block.minion else each.vitals.hp
            for each in self.foes
        )
        return sum(each.vitals.hp for each in self.friends) * _EVEN_FIGHT < theirs

    @cached_property
    def ranked(self) -> list[tuple[float, Combatant]]:
        """The foes with their urgency, first the one whose fall saves most for the effort."""
        marker = self.it.source_of(Condition.MARKED)
        pairs = [(self._urgency(foe, marker), foe) for foe in self.foes]
        return sorted(pairs, key=itemgetter(0), reverse=True)

    @cached_property
    def weights(self) -> dict[str, float]:
        """How much harm to each foe counts, by its id."""
        top = self.ranked[0][0] if self.ranked else 1.0
        return {it.id: _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * by / top for by, it in self.ranked}

    def _urgency(self, foe: Combatant, marker: str) -> float:
        effort = foe.vitals.hp + foe.vitals.temp + self.usual_hit
        urgency = foe.block.repertoire.usual_turn / effort
        if foe.id in self.near:
            urgency *= _NEAR_HERO if self.it.friendly else _NEAR_MONSTER
        if foe.friendly and not foe.hero:
            urgency *= _COMPANION
        if foe.id == marker:
            urgency *= _MARKER
        if foe.source_of(Condition.QUARRY) == self.it.id:
            urgency *= _QUARRY
        return urgency * _POOR_TARGET if foe.has_any(_POOR_TARGETS) else urgency

    def forgone(self, stance: str) -> float:
        """The worth of the chooser's present power of this stance, which another would end."""
        it = self.it
        for bearer in self.state.order if stance else ():
            for held in bearer.effects:
                if held.stance == stance and held.source == it.id:
                    tactics = it.block.repertoire.by_id.values()
                    return max([1.0, *(e.lasting for e in tactics if e.move.name == held.name)])
        return 0.0

    @cached_property
    def can_move(self) -> bool:
        return not modifiers.why_not_move(self.it)

    def approach(self, foe: Combatant) -> tuple[str, ...]:
        """What a melee attacker ticks on its own turn. With no map, this is an assumption."""
        if not self.can_move:
            return ()
        beside = {each.id for each in self.state.positions.beside(foe)} - {self.it.id}
        if any(each.id in beside and not each.down for each in self.friends):
            return ("advantage",)
        return () if self.near else ("charge",)
