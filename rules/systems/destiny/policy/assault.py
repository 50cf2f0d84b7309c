"""Choosing an attack and its target."""

from rules.systems.destiny.battle import plans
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


class Mark:
    """A foe as a target. Damage to it shortens its own life and those of the foes after it.

    `bears` is the ailments and slots that it has already.
    """

    __slots__ = ("bears", "finish", "foe", "prospects", "weight")

    def __init__(
        self, foe: Combatant, threat: float, weight: float, found: tuple[Prospect, ...]
    ) -> None:
        self.foe, self.finish, self.prospects = foe, foe.hp + FINISH * threat, found
        self.weight = weight if weight > LEAST_WEIGHT else LEAST_WEIGHT
        self.bears: list[object] = []
        if foe.ailments or foe.lasting:
            self.bears = [*foe.ailments, *[slot(each.name, each.effect) for each in foe.lasting]]
            if Ailment.SLEEP in foe.ailments:
                self.weight *= LET_LIE

    def worth(self, at: int) -> float:
        """Of the attack at this place in the kit."""
        chance, damage, blow, share, more, riders, spell = self.prospects[at]
        hp = self.foe.hp
        if self.bears:
            if spell and _REFLECT in self.bears:
                return -damage
            if more:
                more = sum([each for mark, each in riders if mark not in self.bears])
        if blow >= hp:
            return chance * self.finish * self.weight
        # A foe that is about to fall will not bear an effect for long.
        if more and hp < 3 * blow:
            more *= 1 - blow / hp
        return (damage + share * hp) * self.weight + more


def _marks(scene: Scene) -> list[Mark]:
    it, found, left = scene.it, [], scene.danger
    imbue = plans.blade_magic(it) if it.lasting else None
    for _, threat, foe, kit in scene.foes:
        behind = plans.is_behind(it.square, foe)
        outlook = prospects(scene.kit, kit, behind, imbue)
        found.append(Mark(foe, threat, left / scene.danger, outlook))
        left -= threat
    return found


def best_attack(scene: Scene) -> Plan:
    it, kit, marks = scene.it, scene.kit, _marks(scene)
    mp = it.mp - kit.saved_mp if it.mp > kit.saved_mp else 0
    best, chosen, target = 0.0, None, ""
    for at, move in enumerate(kit.attacks):
        if move.mp > mp or not move.is_open_to(it):
            continue
        besides = aid.own_worth(scene, move) - move.price if move.own else -move.price
        areas = _areas(scene, move, at, marks, best * move.ticks - besides) if move.wide else None
        for mark in marks if areas is None else areas:
            total = besides + (areas[mark] if areas else mark.worth(at))
            if total <= best * move.ticks:
                continue
            way = plans.approach(it, move.deed, mark.foe, scene.everyone)
            if not isinstance(way, str) and (score := total / (move.ticks + way[1])) > best:
                best, chosen, target = score, move, mark.foe.id
    return Plan(best, chosen, target)


def _areas(scene: Scene, move: Move, at: int, marks: list[Mark], bar: float) -> dict[Mark, float]:
    """The worth of centring it on each foe, unless all of them together would not pass the bar."""
    worths = {each.foe.id: each.worth(at) for each in marks}
    whole = sum(worths.values())
    if whole <= bar:
        return {}
    if move.deed.art.spread == "all" and not move.melee:
        return dict.fromkeys(marks, whole)
    foes = [each.foe for each in marks]
    return {
        mark: sum([worths[each.id] for each in plans.caught(move.deed, mark.foe, foes)])
        for mark in marks
    }
