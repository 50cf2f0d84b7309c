"""Healing, reviving and strengthening one's own side."""

from math import fsum

from rules.systems.destiny.battle import plans
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import worth
from rules.systems.destiny.policy.kit import MP_PRICE, Move, affordable, kit_of
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.schema.effects import Amount, Effect, Lingering

# Nobody is healed above this share of their hp, nor given mp above this share of it.
HURT, DRAINED = 0.6, 0.25
# The most ticks of a revived friend's help that are counted on.
SECOND_WIND = 15


def best_rescue(scene: Scene) -> Plan:
    it, best, hurt = scene.it, Plan(0), []
    for each in scene.friends:
        if each.ailments or each.hp / (each.block.numbers["hp"] or 1) <= HURT:
            hurt.append(each)
    if hurt or scene.fallen:
        for move in affordable(scene.kit.rescues, it, it.mp):
            if targets := hurt if move.whom == "hurt" else scene.fallen:
                best = _aimed(scene, move, targets, best)
    return best


def best_aid(scene: Scene, best: Plan) -> Plan:
    it = scene.it
    for move in affordable(scene.kit.aids, it, it.mp):
        targets = [it] if move.whom == "self" else scene.friends
        if move.whom == "drained":
            targets = [each for each in targets if each.mp < DRAINED * each.block.numbers["mp"]]
        if targets:
            best = _aimed(scene, move, targets, best)
    return best


def _aimed(scene: Scene, move: Move, targets: list[Combatant], best: Plan) -> Plan:
    gains = {}
    for friend in targets:
        total = 0.0
        for effect in move.given:
            total += _gain(scene, move, effect, friend)
        gains[friend.id] = total
    besides = own_worth(scene, move) - move.price if move.own else -move.price
    if fsum(gains.values()) + besides <= best.score * move.ticks:
        return best
    for target in targets:
        total = gains[target.id]
        if move.wide:
            total = fsum([gains[each.id] for each in plans.caught(move.deed, target, targets)])
        if (score := (total + besides) / move.ticks) > best.score:
            best = Plan(score, move, target.id)
    return best


def own_worth(scene: Scene, move: Move) -> float:
    """Of the effects that fall on the user or its side, whatever the target."""
    total, it = 0.0, scene.it
    for effect in move.own:
        for friend in (it,) if effect.to == "self" else scene.friends:
            if effect.to != "allies" or friend is not it:
                total += _gain(scene, move, effect, friend)
    return total


def _health(it: Combatant) -> float:
    return it.hp / (it.block.numbers["hp"] or 1)


def _need(it: Combatant) -> float:
    """What 1 hp is worth to it: nothing while it is well, and more the nearer it is to falling."""
    health = it.hp / (it.block.numbers["hp"] or 1)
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
            return _lasting(scene, move, effect, friend)
        case "revive" | "mp" | "focus" | "delay" | "pay" | "damage":
            return _amount(scene, effect, friend)
        case "cure" if friend.ailments:
            cured = (it for it in friend.ailments if it in effect.ailments or not effect.ailments)
            kit = kit_of(friend.block)
            return fsum(worth.ailment(each, friend.ailments[each], kit) for each in cured)
        case "ailment":
            return -worth.ailment(effect.ailment, effect.potency, kit_of(friend.block))
        case "fall":
            return -friend.hp / 2 if len(scene.friends) > 1 else -friend.hp
    return 0


def _healing(scene: Scene, amount: int, friend: Combatant) -> float:
    healed = min(amount, friend.block.numbers["hp"] - friend.hp) * _need(friend)
    return healed if friend.hero else healed * _standing(scene, friend)


def _amount(scene: Scene, effect: Amount, friend: Combatant) -> float:
    amount, kit = effect.amount, kit_of(friend.block)
    match effect.do:
        case "revive" if friend.out:
            help_ = kit.threat * min(scene.outlook()[0], SECOND_WIND)
            return (2 * amount + help_) * _standing(scene, friend)
        case "mp" if friend.mp < DRAINED * friend.most("mp"):
            casting = kit.threat - kit.staple_rate + (1 if kit.saved_mp else 0)
            return min(amount * 2.5 * MP_PRICE, casting * scene.outlook()[0])
        case "focus":
            return min(amount, max(kit.saved_focus - friend.focus, 0)) * kit.focus_worth
        case "delay":
            return -amount * kit.threat if friend is not scene.it or amount > 0 else 0
        case "pay" | "damage":
            return -amount * max(_need(friend), 0.5)
    return 0


def _lasting(scene: Scene, move: Move, effect: Lingering, friend: Combatant) -> float:
    name = move.deed.name
    for each in friend.lasting:
        if each.name == name if effect.do == "boost" else each.effect.do == effect.do:
            return 0
    ticks, pressure = scene.outlook()
    if need := _need(friend):
        pressure = worth.Pressure(pressure.physical * (1 + need), pressure.magic * (1 + need))
    # What comes of it later is less sure than damage now.
    ticks = ticks - move.ticks if ticks > move.ticks else 0
    return 0.8 * worth.lingering(effect, kit_of(friend.block), pressure, ticks)
