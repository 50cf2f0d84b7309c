"""Healing, reviving and strengthening one's own side."""

from collections.abc import Iterable, Iterator
from math import fsum

from rules.systems.destiny.battle import plans
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import worth
from rules.systems.destiny.policy.kit import MP_PRICE, Move, kit_of, usable
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.schema.effects import Amount, Effect, Lingering

# Nobody is healed above this share of their hp, nor given mp above this share of it.
HURT, DRAINED = 0.6, 0.25
# The most ticks of a revived friend's help that are counted on.
SECOND_WIND = 15


def best_rescue(scene: Scene) -> Plan:
    return _best(scene, scene.kit.rescues)


def best_aid(scene: Scene) -> Plan:
    return _best(scene, scene.kit.aids)


def _best(scene: Scene, moves: Iterable[Move]) -> Plan:
    found = (each for move in usable(moves, scene.it) for each in _scored(scene, move))
    return max((Plan(0), *found), key=lambda each: each.score)


def _in_need(scene: Scene, move: Move) -> list[Combatant]:
    match move.whom:
        case "self":
            return [scene.it]
        case "fallen":
            return scene.fallen
        case "hurt":
            return [each for each in scene.friends if each.ailments or _health(each) <= HURT]
        case "drained":
            return [each for each in scene.friends if each.mp < DRAINED * each.most("mp")]
    return scene.friends


def _scored(scene: Scene, move: Move) -> Iterator[Plan]:
    targets = _in_need(scene, move)
    gains = {it.id: fsum(_gain(scene, move, each, it) for each in move.given) for it in targets}
    besides = own_worth(scene, move)
    for target in targets:
        total = fsum(gains[each.id] for each in plans.caught(move.deed, target, targets))
        yield Plan((total + besides) / move.ticks, move, target.id)


def own_worth(scene: Scene, move: Move) -> float:
    """Of the effects that fall on the user or its side whatever the target, less its price."""
    total, it = 0.0, scene.it
    for effect in move.own:
        for friend in (it,) if effect.to == "self" else scene.friends:
            if effect.to != "allies" or friend is not it:
                total += _gain(scene, move, effect, friend)
    return total - move.price


def _health(it: Combatant) -> float:
    return it.hp / (it.most("hp") or 1)


def _need(it: Combatant) -> float:
    """What 1 hp is worth to it: nothing while it is well, and more the nearer it is to falling."""
    health = _health(it)
    return 0.8 + 4 * (HURT - health) if health <= HURT else 0


def _standing(scene: Scene, friend: Combatant) -> float:
    """Every hero counts in full, but a monster spares little for a feebler one."""
    if friend.hero:
        return 1
    theirs, own = kit_of(friend.block).threat, scene.kit.threat
    return 1 if theirs >= own else theirs / own


def _gain(scene: Scene, move: Move, effect: Effect, friend: Combatant) -> float:
    match effect.do:
        case "heal":
            return _healing(scene, effect.amount, friend)
        case "cover" if (health := _health(friend)) >= HURT or health >= _health(scene.it):
            return 0
        case "boost" | "cover" | "imbue" | "reflect" | "aloft" | "reraise" | "barrier":
            return _timed(scene, move, effect, friend)
        case "revive" | "mp" | "focus" | "delay" | "pay" | "damage":
            return _amount(scene, effect, friend)
        case "cure":
            cured = (it for it in friend.ailments if it in effect.ailments or not effect.ailments)
            kit = kit_of(friend.block)
            return fsum(worth.ailment(each, friend.ailments[each], kit) for each in cured)
        case "ailment":
            return -worth.ailment(effect.ailment, effect.potency, kit_of(friend.block))
        case "fall":
            return -friend.hp / 2 if len(scene.friends) > 1 else -friend.hp
    return 0


def _healing(scene: Scene, amount: int, friend: Combatant) -> float:
    healed = min(amount, friend.most("hp") - friend.hp) * _need(friend)
    return healed * _standing(scene, friend)


def _amount(scene: Scene, effect: Amount, friend: Combatant) -> float:
    amount, kit = effect.amount, kit_of(friend.block)
    match effect.do:
        case "revive" if friend.out:
            help_ = kit.threat * min(scene.ticks_left, SECOND_WIND)
            return (2 * amount + help_) * _standing(scene, friend)
        case "mp" if friend.mp < DRAINED * friend.most("mp"):
            casting = kit.threat - kit.staple_rate + (1 if kit.saved_mp else 0)
            return min(amount * 2.5 * MP_PRICE, casting * scene.ticks_left)
        case "focus":
            return min(amount, max(kit.saved_focus - friend.focus, 0)) * kit.focus_worth
        case "delay":
            return -amount * kit.threat if friend is not scene.it or amount > 0 else 0
        case "pay" | "damage":
            return -amount * max(_need(friend), 0.5)
    return 0


def _timed(scene: Scene, move: Move, effect: Lingering, friend: Combatant) -> float:
    name = move.deed.name
    if any(
        it.name == name if effect.do == "boost" else it.effect.do == effect.do
        for it in friend.lasting
    ):
        return 0
    more = 1 + _need(friend)
    pressure = worth.Pressure(scene.pressure.physical * more, scene.pressure.magic * more)
    ticks = max(scene.ticks_left - move.ticks, 0)
    # What comes of it later is less sure than damage now.
    return 0.8 * worth.lingering(effect, kit_of(friend.block), pressure, ticks)
