"""The battle as one combatant sees it when choosing: its friends, and its foes by urgency."""

from typing import NamedTuple

from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.terms import Condition

# How much more urgent a foe is for having marked the chooser, for being its quarry, and for being
# in melee with it. A monster that walked past the front line would pay for it on a map.
_MARKER, _QUARRY, _NEAR_HERO, _NEAR_MONSTER = 4.0, 1.3, 1.15, 2.0
# A foe that is out of the fight for now, or hard to get at, is best left for later.
_POOR_TARGET = 0.3
# Monsters go for the heroes before their beasts.
_COMPANION = 0.4
# Damage to the least urgent foe still counts for this share.
_LEAST_WEIGHT = 0.5
# Heroes are a match for monsters with this many times their hit points.
_EVEN_FIGHT = 1.4
_AIRBORNE, _MARKED, _HUNTED = Condition.AIRBORNE, Condition.MARKED, Condition.QUARRY
_POOR_TARGETS = frozenset(
    (Condition.ASLEEP, Condition.PETRIFIED, Condition.COVERED, Condition.INVISIBLE)
)


class Option(NamedTuple):
    """A way to use a move, and what it is worth beyond its price."""

    worth: float
    plan: Plan
    targets: tuple[str, ...] = ()
    ally: str = ""
    ticks: tuple[str, ...] = ()


class Outlook:
    """`friends` includes the chooser and the fallen. `foes` is those that can be attacked.

    It is `ailing` if a friend could do with a remedy, and `pressed` if this is no time to keep
    anything for a later battle.
    """

    __slots__ = ("_ranked", "ailing", "foes", "friends", "it", "near", "pressed", "state")

    def __init__(self, state: State, it: Combatant) -> None:
        self.state, self.it = state, it
        self.friends: list[Combatant] = []
        self.foes: list[Combatant] = []
        self.near: list[Combatant] = []
        self._ranked: list[tuple[float, Combatant]] = []
        lead, bloodied, afflicted = 0.0, False, False
        for each in state.order:
            vitals = each.vitals
            if each.hidden and each is not it:
                continue
            if each.friendly == it.friendly:
                self.friends.append(each)
                lead += (vitals.most_hp - vitals.wounds) * _EVEN_FIGHT
                bloodied = bloodied or vitals.wounds * 2 >= vitals.most_hp
                afflicted = afflicted or each.afflicted
            elif not (each.down or _AIRBORNE in each.conditions):
                self.foes.append(each)
                lead -= (
                    each.block.repertoire.blow
                    if each.block.minion
                    else vitals.most_hp - vitals.wounds
                )
        self.ailing = bloodied or afflicted
        self.pressed = bloodied or lead < 0 or not it.friendly

    def ranked(self) -> list[tuple[float, Combatant]]:
        """The foes with a weight up to 1, first the one whose fall saves most for the effort.

        This also fills `near`, with those in melee with the chooser.
        """
        if self._ranked or not self.foes:
            return self._ranked
        it, foes = self.it, self.foes
        marker, blow = it.source_of(_MARKED), it.block.repertoire.blow
        urgencies = [self._urgency(each, marker, blow) for each in foes]
        scale = (1 - _LEAST_WEIGHT) / max(urgencies)
        order = sorted(range(len(foes)), key=urgencies.__getitem__, reverse=True)
        self._ranked = [(_LEAST_WEIGHT + urgencies[at] * scale, foes[at]) for at in order]
        return self._ranked

    def _urgency(self, foe: Combatant, marker: str, blow: float) -> float:
        it, vitals = self.it, foe.vitals
        left = vitals.most_hp - vitals.wounds + vitals.temp
        urgency = foe.block.repertoire.punch / (left + blow)
        if (foe.id in it.engaged or it.id in foe.engaged) and _AIRBORNE not in it.conditions:
            self.near.append(foe)
            urgency *= _NEAR_HERO if it.friendly else _NEAR_MONSTER
        if foe.friendly and foe.master != foe.id:
            urgency *= _COMPANION
        if foe.id == marker:
            urgency *= _MARKER
        if foe.conditions:
            if _HUNTED in foe.conditions and foe.source_of(_HUNTED) == it.id:
                urgency *= _QUARRY
            if not foe.conditions.isdisjoint(_POOR_TARGETS):
                urgency *= _POOR_TARGET
        return urgency

    def forgone(self, stance: str) -> float:
        """The worth of the chooser's present power of this stance, which another would end."""
        it = self.it
        for bearer in self.state.order:
            for held in bearer.lasting:
                if held.stance == stance and held.source == it.id:
                    plans = it.block.repertoire.by_id.values()
                    return max([1.0, *(e.lasting for e in plans if e.move.name == held.name)])
        return 0.0

    def approach(self, foe: Combatant) -> tuple[str, ...]:
        """What a melee attacker ticks on its own turn. With no map, this is an assumption."""
        it = self.it
        if it.conditions and modifiers.why_not_move(it):
            return ()
        for each in self.friends:
            if (foe.id in each.engaged or each.id in foe.engaged) and not (each is it or each.down):
                return ("advantage",)
        return () if self.near else ("charge",)
