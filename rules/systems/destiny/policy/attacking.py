"""Choosing an attack and its target."""

from dataclasses import dataclass
from math import fsum

from rules.systems.destiny.battle import blows, legality, targeting
from rules.systems.destiny.battle.conditions import slot
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import aid
from rules.systems.destiny.policy.profile import Move, profile_of, usable
from rules.systems.destiny.policy.prospects import Prospect, prospects
from rules.systems.destiny.policy.situation import ScoredMove, Situation, threat_of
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


def best_attack(situation: Situation) -> ScoredMove:
    """The most promising come first, so most need never be tried against the board."""
    best = ScoredMove(0)
    for each in sorted(_candidates(situation), key=lambda it: it.ceiling, reverse=True):
        if each.ceiling <= best.score:
            break
        aimed = (_aimed(situation, each, foe) for foe in situation.foes)
        best = max((best, *aimed), key=lambda it: it.score)
    return best


def _aimed(situation: Situation, candidate: Candidate, foe: Combatant) -> ScoredMove:
    move = candidate.move
    way = legality.approach(situation.state, situation.it, move.ability, foe)
    if isinstance(way, str):
        return ScoredMove(0)
    worth = fsum(
        candidate.singly[it.id] for it in targeting.caught(move.ability, foe, situation.foes)
    )
    return ScoredMove((candidate.besides + worth) / (move.ticks + way.advance), move, foe.id)


def _candidates(situation: Situation) -> list[Candidate]:
    spare_mp = max(situation.it.mp - situation.profile.saved_mp, 0)
    moves = [
        move for move in usable(situation.profile.attacks, situation.it) if move.mp <= spare_mp
    ]
    found = []
    for move, singly in _worths(situation, moves).items():
        besides = aid.own_worth(situation, move)
        wide = move.ability.art.spread != "one"
        most = fsum(singly.values()) if wide else max(singly.values(), default=0)
        found.append(Candidate(move, besides, singly, (besides + most) / move.ticks))
    return found


def _worths(situation: Situation, moves: list[Move]) -> dict[Move, dict[str, float]]:
    """Of each move against each foe. Damage to one shortens its life and the later foes' too."""
    found: dict[Move, dict[str, float]] = {move: {} for move in moves}
    left, imbue = situation.danger, blows.blade_magic(situation.it)
    for foe in situation.foes:
        weight = max(left / situation.danger, LEAST_WEIGHT)
        weight *= SLEEPER_WEIGHT if Ailment.SLEEP in foe.ailments else 1
        behind, reflects = targeting.is_behind(situation.it.square, foe), foe.under("reflect")
        expected = prospects(situation.profile, profile_of(foe.block), behind, imbue)
        for move in moves:
            it = expected[move]
            turned = reflects and move.ability.sort == "spell"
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
        if any(slot(each.name, each.effect) == taken for each in foe.effects):
            more -= worth
    return more
