"""Choosing an attack and its target."""

from rules.systems.destiny.battle import blows, plans
from rules.systems.destiny.battle.effects import slot
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import aid
from rules.systems.destiny.policy.kit import Move
from rules.systems.destiny.policy.prospects import Prospect, prospects
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.terms import Ailment

# Beating a foe is worth this many ticks of its threat, besides the hp.
FINISH = 6
# Damage to a foe who can wait counts for at least this share, and to a sleeper for this share.
LEAST_WEIGHT, LET_LIE = 0.3, 0.4
_REFLECT = ("reflect",)


def best_attack(scene: Scene) -> Plan:
    it, kit = scene.it, scene.kit
    mp = it.mp - kit.saved_mp if it.mp > kit.saved_mp else 0
    moves = [each for each in kit.attacks if each.mp <= mp and each.is_open_to(it)]
    best, chosen, target = 0.0, None, ""
    for move, singly in zip(moves, zip(*_table(scene, moves))):  # noqa: B905
        besides = aid.own_worth(scene, move) - move.price if move.own else -move.price
        if besides + (sum(singly) if move.wide else max(singly)) <= best * move.ticks:
            continue
        for at, worth in enumerate(_areas(scene, move, singly) if move.wide else singly):
            if (total := besides + worth) > best * move.ticks:
                foe = scene.foes[at][2]
                way = plans.approach(it, move.deed, foe, scene.everyone)
                if not isinstance(way, str) and (score := total / (move.ticks + way[1])) > best:
                    best, chosen, target = score, move, foe.id
    return Plan(best, chosen, target)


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
        table.append(_worths(moves, outlook, foe, threat, weight))
        left -= threat
    return table


def _worths(
    moves: list[Move], outlook: dict[Move, Prospect], foe: Combatant, threat: float, weight: float
) -> list[float]:
    found, hp, marked = [], foe.hp, foe.ailments or foe.lasting
    bears: list[object] = []
    for move in moves:
        it = outlook[move]
        more = it.rider_worth
        if marked and it.wary:
            bears = bears or _borne(foe)
            if it.spell and _REFLECT in bears:
                found.append(-it.damage)
                continue
            if more:
                more = sum([each for mark, each in it.riders if mark not in bears])
        if it.blow >= hp:
            found.append(it.chance * (hp + FINISH * threat) * weight)
            continue
        # A foe that is about to fall will not bear an effect for long.
        if more and hp < 3 * it.blow:
            more *= 1 - it.blow / hp
        found.append((it.damage + it.share * hp if it.share else it.damage) * weight + more)
    return found


def _borne(foe: Combatant) -> list[object]:
    """The ailments and slots that it has already."""
    return [*foe.ailments, *[slot(each.name, each.effect) for each in foe.lasting]]


def _areas(scene: Scene, move: Move, singly: tuple[float, ...]) -> list[float]:
    """The worth of centring it on each foe."""
    if move.deed.art.spread == "all" and not move.melee:
        return [sum(singly)] * len(singly)
    foes = [foe for _, _, foe, _ in scene.foes]
    worths = {foe.id: worth for foe, worth in zip(foes, singly, strict=True)}
    return [sum([worths[it.id] for it in plans.caught(move.deed, foe, foes)]) for foe in foes]
