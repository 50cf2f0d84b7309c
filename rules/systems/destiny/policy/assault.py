"""Choosing an attack and its target."""

from rules.systems.destiny.battle import orders, plans
from rules.systems.destiny.battle.effects import slot
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import aid
from rules.systems.destiny.policy.kit import Kit, Move
from rules.systems.destiny.policy.prospects import Prospect, prospects
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.terms import Ailment

# Beating a foe is worth this many ticks of its threat, besides the hp.
FINISH = 6
# Damage to a foe who can wait counts for at least this share, and to a sleeper for this share.
LEAST_WEIGHT, LET_LIE = 0.3, 0.4


class Mark:
    """A foe as a target. Damage to it shortens its own life and those of the foes after it."""

    __slots__ = ("bears", "finish", "foe", "hp", "prospects", "weight")

    def __init__(self, scene: Scene, foe: Combatant, kit: Kit, weight: float) -> None:
        it = scene.it
        imbue = plans.blade_magic(it) if it.lasting else None
        self.prospects = prospects(scene.kit, kit, plans.is_behind(it.square, foe), imbue)
        self.foe, self.hp, self.finish = foe, foe.hp, foe.hp + FINISH * kit.threat
        self.weight = weight if weight > LEAST_WEIGHT else LEAST_WEIGHT
        self.bears: list[object] = []
        if foe.ailments or foe.lasting:
            self.bears = [*foe.ailments, *[slot(each.name, each.effect) for each in foe.lasting]]
            if Ailment.SLEEP in foe.ailments:
                self.weight *= LET_LIE

    def worth(self, prospect: Prospect) -> float:
        chance, damage, blow, share, more, riders = prospect
        hp = self.hp
        if blow >= hp:
            return chance * self.finish * self.weight
        if more and self.bears:
            more = sum([each for mark, each in riders if mark not in self.bears])
        # A foe that is about to fall will not bear an effect for long.
        if more and hp < 3 * blow:
            more *= 1 - blow / hp
        return (damage + share * hp) * self.weight + more


def _marks(scene: Scene) -> list[Mark]:
    found, left = [], scene.danger
    for _, threat, foe, kit in scene.foes:
        found.append(Mark(scene, foe, kit, left / scene.danger))
        left -= threat
    return found


def best_attack(scene: Scene) -> Plan:
    it, kit, best = scene.it, scene.kit, Plan(0)
    marks, mp = _marks(scene), max(it.mp - kit.saved_mp, 0)
    for at, move in enumerate(kit.attacks):
        if move.mp > mp or move.focus > it.focus:
            continue
        besides = aid.own_worth(scene, move) - move.price if move.own else -move.price
        worths = [each.worth(each.prospects[at]) for each in marks]
        most = sum(worths) if move.wide else max(worths)
        if most + besides > best.score * move.ticks and not orders.why_not_use(it, move.plain):
            best = _aimed(scene, move, dict(zip(marks, worths, strict=True)), besides, best)
    return best


def _aimed(scene: Scene, move: Move, worths: dict[Mark, float], besides: float, best: Plan) -> Plan:
    it, deed = scene.it, move.deed
    if deed.sort == "spell":
        worths = {k: -abs(n) if ("reflect",) in k.bears else n for k, n in worths.items()}
    by_id = {mark.foe.id: each for mark, each in worths.items()} if move.wide else {}
    for mark, total in worths.items():
        foe = mark.foe
        if move.wide:
            total = sum([by_id[each.id] for each in plans.caught(deed, foe, scene.everyone)])
        if total + besides > best.score * move.ticks:
            way = plans.approach(it, deed, foe, scene.everyone)
            if not isinstance(way, str):
                score = (total + besides) / (move.ticks + way[1])
                best = Plan(score, move, foe.id) if score > best.score else best
    return best
