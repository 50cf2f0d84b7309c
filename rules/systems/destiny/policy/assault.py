"""Choosing an attack and its target."""

from math import fsum
from operator import itemgetter

from rules.systems.destiny.battle import blows, plans
from rules.systems.destiny.battle.effects import slot
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import aid
from rules.systems.destiny.policy.kit import Move, affordable
from rules.systems.destiny.policy.prospects import Prospect, prospects
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.terms import Ailment

# Beating a foe is worth this many ticks of its threat, besides the hp.
FINISH = 6
# Damage to a foe who can wait counts for at least this share, and to a sleeper for this share.
LEAST_WEIGHT, LET_LIE = 0.3, 0.4
_FIRST = itemgetter(0)


def best_attack(scene: Scene) -> Plan:
    best, chosen, target = 0.0, None, ""
    for ceiling, move, besides, singly in _bids(scene):
        if ceiling <= best:
            break
        for at, worth in enumerate(_areas(scene, move, singly) if move.wide else singly):
            if (total := besides + worth) > best * move.ticks:
                foe = scene.foes[at][2]
                way = plans.approach(scene.it, move.deed, foe, scene.everyone)
                if not isinstance(way, str) and (score := total / (move.ticks + way[1])) > best:
                    best, chosen, target = score, move, foe.id
                    if score >= ceiling:
                        break
    return Plan(best, chosen, target)


def _bids(scene: Scene) -> list[tuple[float, Move, float, tuple[float, ...]]]:
    """Each open attack, most promising first.

    With it go its score if every foe were in reach, its worth whatever the target, and its worth
    against each foe alone.
    """
    it, kit, bids = scene.it, scene.kit, []
    moves = affordable(kit.attacks, it, it.mp - kit.saved_mp if it.mp > kit.saved_mp else 0)
    for move, singly in zip(moves, zip(*_table(scene, moves), strict=True), strict=True):
        besides = aid.own_worth(scene, move) - move.price if move.own else -move.price
        most = fsum(singly) if move.wide else max(singly)
        bids.append(((besides + most) / move.ticks, move, besides, singly))
    bids.sort(key=_FIRST, reverse=True)
    return bids


def _table(scene: Scene, moves: list[Move]) -> list[list[float]]:
    """For each foe, the worth of each move against it alone.

    Damage to a foe shortens its own life and those of the foes after it.
    """
    it, table, left = scene.it, [], scene.danger
    imbue = blows.blade_magic(it) if it.lasting else None
    for _, threat, foe, kit in scene.foes:
        weight = left / scene.danger
        if weight < LEAST_WEIGHT:
            weight = LEAST_WEIGHT
        if foe.ailments and Ailment.SLEEP in foe.ailments:
            weight *= LET_LIE
        outlook = prospects(scene.kit, kit, plans.is_behind(it.square, foe), imbue)
        worths = _worths(moves, outlook, foe, threat, weight)
        if foe.lasting and scene.kit.casts and foe.under("reflect"):
            for at, move in enumerate(moves):
                if move.deed.sort == "spell":
                    worths[at] = -outlook[move].damage
        table.append(worths)
        left -= threat
    return table


def _worths(
    moves: list[Move], outlook: dict[Move, Prospect], foe: Combatant, threat: float, weight: float
) -> list[float]:
    found, hp = [], foe.hp
    for move in moves:
        it = outlook[move]
        if it.blow >= hp:
            found.append(it.chance * (hp + FINISH * threat) * weight)
        elif not (it.riders or it.share):
            found.append(it.damage * weight)
        else:
            more = _fresh(it, foe) if foe.ailments or it.slots else it.riders
            # A foe that is about to fall will not bear an effect for long.
            if hp < 3 * it.blow:
                more *= 1 - it.blow / hp
            found.append((it.damage + it.share * hp) * weight + more)
    return found


def _fresh(it: Prospect, foe: Combatant) -> float:
    """The worth of the riders that the foe does not bear already."""
    more = it.riders
    for ailment, worth in it.ailments:
        if ailment in foe.ailments:
            more -= worth
    for taken, worth in it.slots:
        if taken in [slot(each.name, each.effect) for each in foe.lasting]:
            more -= worth
    return more


def _areas(scene: Scene, move: Move, singly: tuple[float, ...]) -> list[float]:
    """The worth of centring it on each foe."""
    if move.deed.art.spread == "all" and not move.melee:
        return [fsum(singly)] * len(singly)
    foes = [foe for _, _, foe, _ in scene.foes]
    worths = {foe.id: worth for foe, worth in zip(foes, singly, strict=True)}
    return [fsum([worths[it.id] for it in plans.caught(move.deed, foe, foes)]) for foe in foes]
