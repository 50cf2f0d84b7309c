"""The battle as one combatant sees it when choosing: its friends, and its foes by urgency."""

from typing import NamedTuple

from rules.systems.ffd20.battle import melee, modifiers
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.terms import Condition, Until

# How much more urgent a foe is for having marked the chooser, for being its quarry, and for being
# in melee with it. A monster that walked past the front line would pay for it on a map.
_MARKER, _QUARRY, _NEAR_HERO, _NEAR_MONSTER = 4.0, 1.3, 1.15, 2.0
# A foe that is asleep or turned to stone is best left for last.
_OUT_OF_IT = 0.3
# Damage to the least urgent foe still counts for this share.
_LEAST_WEIGHT = 0.5
_AIRBORNE, _MARKED, _HUNTED = Condition.AIRBORNE, Condition.MARKED, Condition.QUARRY
_HARMLESS = frozenset((Condition.ASLEEP, Condition.PETRIFIED))


class Option(NamedTuple):
    """A way to use a move, and what it is worth beyond its price."""

    worth: float
    plan: Plan
    targets: tuple[str, ...] = ()
    ally: str = ""
    ticks: tuple[str, ...] = ()


class Outlook:
    """`friends` includes the chooser and the fallen. `foes` is those that can be attacked."""

    __slots__ = ("_ranked", "foes", "friends", "it", "near", "state")

    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it = state, it
        self.friends: list[Combatant] = []
        self.foes: list[Combatant] = []
        self.near: list[Combatant] = []
        self._ranked: list[tuple[float, Combatant]] = []
        for each in state.order:
            if each.hidden and each is not it:
                continue
            if each.friendly == it.friendly:
                self.friends.append(each)
            elif not (each.down or _AIRBORNE in each.conditions):
                self.foes.append(each)

    def ranked(self) -> list[tuple[float, Combatant]]:
        """The foes with a weight up to 1, first the one whose fall saves most for the effort.

        This also fills `near`, with those in melee with the chooser.
        """
        if self._ranked or not self.foes:
            return self._ranked
        it, foes = self.it, self.foes
        self.near = melee.near(self.state.all, it)
        marker = it.source_of(_MARKED) if _MARKED in it.conditions else ""
        urgencies = [self._urgency(each, marker) for each in foes]
        scale = (1 - _LEAST_WEIGHT) / max(urgencies)
        order = sorted(range(len(foes)), key=urgencies.__getitem__, reverse=True)
        self._ranked = [(_LEAST_WEIGHT + urgencies[at] * scale, foes[at]) for at in order]
        return self._ranked

    def _urgency(self, foe: Combatant, marker: str) -> float:
        it, vitals = self.it, foe.vitals
        left = vitals.most_hp - vitals.wounds + vitals.temp
        urgency = foe.block.repertoire.punch / (left + it.block.repertoire.blow)
        if foe.id in it.engaged or it.id in foe.engaged:
            urgency *= _NEAR_HERO if it.friendly else _NEAR_MONSTER
        if foe.id == marker:
            urgency *= _MARKER
        if foe.conditions:
            if _HUNTED in foe.conditions and foe.source_of(_HUNTED) == it.id:
                urgency *= _QUARRY
            if not foe.conditions.isdisjoint(_HARMLESS):
                urgency *= _OUT_OF_IT
        return urgency

    def ailing(self) -> bool:
        """Whether any friend could do with a remedy."""
        for each in self.friends:
            if each.vitals.wounds * 2 >= each.vitals.most_hp:
                return True
            for held in each.lasting:
                if held.effect.until is Until.SAVE:
                    return True
        return False

    def approach(self, foe: Combatant) -> tuple[str, ...]:
        """What a melee attacker ticks on its own turn. With no map, this is an assumption."""
        it = self.it
        if it.conditions and modifiers.why_not_move(it):
            return ()
        for each in self.friends:
            if (foe.id in each.engaged or each.id in foe.engaged) and not (each is it or each.down):
                return ("advantage",)
        return () if self.near else ("charge",)
