"""Choosing an attack and its target."""

from dataclasses import dataclass
from math import fsum

from rules.systems.destiny.battle import blows, legality, plans
from rules.systems.destiny.battle.conditions import slot
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import aid
from rules.systems.destiny.policy.kit import Move, kit_of, usable
from rules.systems.destiny.policy.prospects import Prospect, prospects
from rules.systems.destiny.policy.scene import Plan, Scene, threat_of
from rules.systems.destiny.terms import Ailment

# Beating a foe is worth this many ticks of its threat, besides the hp.
FINISH = 6
# Damage to a foe who can wait counts for at least this share, and to a sleeper for this share.
LEAST_WEIGHT, SLEEPER_WEIGHT = 0.3, 0.4


@dataclass(frozen=True, slots=True)
class Candidate:
    """`besides` is the move's worth whatever the target, and `singly` that against each foe alone.

    `ceiling` is its score if every foe were in reach.
    """

    move: Move
    besides: float
    singly: dict[str, float]
    ceiling: float


def best_attack(scene: Scene) -> Plan:
    """The most promising come first, so most need never be tried against the board."""
    best = Plan(0)
    for each in sorted(_candidates(scene), key=lambda it: it.ceiling, reverse=True):
        if each.ceiling <= best.score:
            break
        aimed = (_aimed(scene, each, foe) for foe in scene.foes)
        best = max((best, *aimed), key=lambda it: it.score)
    return best


def _aimed(scene: Scene, candidate: Candidate, foe: Combatant) -> Plan:
    move = candidate.move
    way = legality.approach(scene.state, scene.it, move.deed, foe)
    if isinstance(way, str):
        return Plan(0)
    worth = fsum(candidate.singly[it.id] for it in plans.caught(move.deed, foe, scene.foes))
    return Plan((candidate.besides + worth) / (move.ticks + way.advance), move, foe.id)


def _candidates(scene: Scene) -> list[Candidate]:
    spare_mp = max(scene.it.mp - scene.kit.saved_mp, 0)
    moves = [move for move in usable(scene.kit.attacks, scene.it) if move.mp <= spare_mp]
    found = []
    for move, singly in _worths(scene, moves).items():
        besides = aid.own_worth(scene, move)
        most = fsum(singly.values()) if move.wide else max(singly.values(), default=0)
        found.append(Candidate(move, besides, singly, (besides + most) / move.ticks))
    return found


def _worths(scene: Scene, moves: list[Move]) -> dict[Move, dict[str, float]]:
    """Of each move against each foe. Damage to one shortens its life and the later foes' too."""
    found: dict[Move, dict[str, float]] = {move: {} for move in moves}
    left, imbue = scene.danger, blows.blade_magic(scene.it)
    for foe in scene.foes:
        weight = max(left / scene.danger, LEAST_WEIGHT)
        weight *= SLEEPER_WEIGHT if Ailment.SLEEP in foe.ailments else 1
        behind, reflects = plans.is_behind(scene.it.square, foe), foe.under("reflect")
        expected = prospects(scene.kit, kit_of(foe.block), behind, imbue)
        for move in moves:
            it = expected[move]
            turned = reflects and move.deed.sort == "spell"
            found[move][foe.id] = -it.damage if turned else _worth(it, foe, weight)
        left -= threat_of(foe)
    return found


def _worth(it: Prospect, foe: Combatant, weight: float) -> float:
    if it.blow >= foe.hp:
        return it.chance * (foe.hp + FINISH * threat_of(foe)) * weight
    riders = _new_riders(it, foe)
    # A foe that is about to fall will not bear an effect for long.
    if foe.hp < 3 * it.blow:
        riders *= 1 - it.blow / foe.hp
    return (it.damage + it.share * foe.hp) * weight + riders


def _new_riders(it: Prospect, foe: Combatant) -> float:
    """The worth of the riders that the foe does not bear already."""
    more = it.riders
    for ailment, worth in it.ailments:
        if ailment in foe.ailments:
            more -= worth
    for taken, worth in it.slots:
        if any(slot(each.name, each.effect) == taken for each in foe.lasting):
            more -= worth
    return more
