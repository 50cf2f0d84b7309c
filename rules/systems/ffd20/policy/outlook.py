"""The battle as one combatant sees it when choosing: its friends, and its foes by urgency."""

from dataclasses import dataclass
from operator import itemgetter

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
LEAST_WEIGHT = 0.5
# Heroes are a match for monsters with this many times their hit points.
_EVEN_FIGHT = 1.4
_AIRBORNE, _MARKED, _HUNTED = Condition.AIRBORNE, Condition.MARKED, Condition.QUARRY
_BY_URGENCY = itemgetter(0)
_POOR_TARGETS = frozenset(
    (Condition.ASLEEP, Condition.PETRIFIED, Condition.COVERED, Condition.INVISIBLE)
)


@dataclass(slots=True)
class Option:
    """A way to use a move, and what it is worth beyond its price."""

    worth: float
    plan: Plan
    targets: tuple[str, ...] = ()
    ally: str = ""
    ticks: tuple[str, ...] = ()


class Outlook:
    """`friends` includes the chooser and the fallen. `foes` is those that can be attacked.

    The `ailing` are the friends who could do with a remedy. `near` is whether a foe is in melee
    with the chooser, and is known once they are `ranked`.
    """

    __slots__ = ("_pressed", "_ranked", "ailing", "blow", "foes", "friends", "it", "near", "state")

    def __init__(self, state: State, it: Combatant) -> None:
        friends: list[Combatant] = []
        foes: list[Combatant] = []
        ailing: list[Combatant] = []
        side = it.friendly
        pressed = None if side else True
        for each in state.order:
            if each.friendly is not side:
                if not (each.down or each.hidden or _AIRBORNE in each.conditions):
                    foes.append(each)
            elif not each.hidden or each is it:
                friends.append(each)
                if each.bloodied:
                    ailing.append(each)
                    pressed = True
                elif each.afflicted:
                    ailing.append(each)
        self.state, self.it, self.blow = state, it, it.block.repertoire.blow
        self.friends, self.foes, self.ailing = friends, foes, ailing
        self.near, self._pressed = False, pressed
        self._ranked: list[tuple[float, Combatant]] | None = None

    def pressed(self) -> bool:
        """Whether this is no time to keep anything for a later battle."""
        if self._pressed is None:
            ours, theirs = 0, 0.0
            for each in self.friends:
                ours += each.vitals.most_hp - each.vitals.wounds
            for each in self.foes:
                block, vitals = each.block, each.vitals
                theirs += block.repertoire.blow if block.minion else vitals.most_hp - vitals.wounds
            self._pressed = ours * _EVEN_FIGHT < theirs
        return self._pressed

    def ranked(self) -> list[tuple[float, Combatant]]:
        """The foes with their urgency, first the one whose fall saves most for the effort."""
        if self._ranked is not None:
            return self._ranked
        it, blow = self.it, self.blow
        marker = it.source_of(_MARKED) if _MARKED in it.conditions else ""
        self._ranked = ranked = []
        for foe in self.foes:
            vitals = foe.vitals
            left = vitals.most_hp - vitals.wounds + vitals.temp
            urgency = foe.block.repertoire.punch / (left + blow)
            if (foe.id in it.engaged or it.id in foe.engaged) and _AIRBORNE not in it.conditions:
                self.near = True
                urgency *= _NEAR_HERO if it.friendly else _NEAR_MONSTER
            if foe.friendly and foe.master != foe.id:
                urgency *= _COMPANION
            if foe.id == marker:
                urgency *= _MARKER
            if foe.conditions:
                if _HUNTED in foe.conditions and foe.source_of(_HUNTED) == it.id:
                    urgency *= _QUARRY
                if not _POOR_TARGETS.isdisjoint(foe.conditions):
                    urgency *= _POOR_TARGET
            ranked.append((urgency, foe))
        if len(ranked) > 1:
            ranked.sort(key=_BY_URGENCY, reverse=True)
        return ranked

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
