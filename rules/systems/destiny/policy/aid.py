"""Healing, reviving and strengthening one's own side."""

from collections.abc import Iterable, Iterator
from math import fsum

from rules.systems.destiny.battle import targeting
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.policy import worth
from rules.systems.destiny.policy.profile import MP_PRICE, Move, profile_of, usable
from rules.systems.destiny.policy.situation import ScoredMove, Situation
from rules.systems.destiny.schema.effects import Amount, Effect, TimedEffect

# Nobody is healed above this share of their hp, nor given mp above this share of it.
HURT, DRAINED = 0.6, 0.25
# The most ticks of a revived friend's help that are counted on.
SECOND_WIND = 15


def best_rescue(situation: Situation) -> ScoredMove:
    return _best(situation, situation.profile.rescues)


def best_aid(situation: Situation) -> ScoredMove:
    return _best(situation, situation.profile.aids)


def _best(situation: Situation, moves: Iterable[Move]) -> ScoredMove:
    found = (each for move in usable(moves, situation.it) for each in _scored(situation, move))
    return max((ScoredMove(0), *found), key=lambda each: each.score)


def _in_need(situation: Situation, move: Move) -> list[Combatant]:
    match move.whom:
        case "self":
            return [situation.it]
        case "fallen":
            return situation.fallen
        case "hurt":
            return [each for each in situation.friends if each.ailments or _health(each) <= HURT]
        case "drained":
            return [each for each in situation.friends if each.mp < DRAINED * each.most("mp")]
    return situation.friends


def _scored(situation: Situation, move: Move) -> Iterator[ScoredMove]:
    targets = _in_need(situation, move)
    gains = {it.id: fsum(_gain(situation, move, each, it) for each in move.given) for it in targets}
    besides = own_worth(situation, move)
    for target in targets:
        total = fsum(gains[each.id] for each in targeting.caught(move.ability, target, targets))
        yield ScoredMove((total + besides) / move.ticks, move, target.id)


def own_worth(situation: Situation, move: Move) -> float:
    """Of the effects that fall on the user or its side whatever the target, less its price."""
    total, it = 0.0, situation.it
    for effect in move.own:
        for friend in (it,) if effect.to == "self" else situation.friends:
            if effect.to != "allies" or friend is not it:
                total += _gain(situation, move, effect, friend)
    return total - move.price


def _health(it: Combatant) -> float:
    return it.hp / (it.most("hp") or 1)


def _need(it: Combatant) -> float:
    """What 1 hp is worth to it: nothing while it is well, and more the nearer it is to falling."""
    health = _health(it)
    return 0.8 + 4 * (HURT - health) if health <= HURT else 0


def _standing(situation: Situation, friend: Combatant) -> float:
    """Every hero counts in full, but a monster spares little for a feebler one."""
    if friend.hero:
        return 1
    theirs, own = profile_of(friend.block).threat, situation.profile.threat
    return 1 if theirs >= own else theirs / own


def _gain(situation: Situation, move: Move, effect: Effect, friend: Combatant) -> float:
    match effect.do:
        case "heal":
            return _healing(situation, effect.amount, friend)
        case "cover" if (health := _health(friend)) >= HURT or health >= _health(situation.it):
            return 0
        case "boost" | "cover" | "imbue" | "reflect" | "aloft" | "reraise" | "barrier":
            return _timed(situation, move, effect, friend)
        case "revive" | "mp" | "focus" | "delay" | "pay" | "damage":
            return _amount(situation, effect, friend)
        case "cure":
            cured = (it for it in friend.ailments if it in effect.ailments or not effect.ailments)
            profile = profile_of(friend.block)
            return fsum(worth.ailment(each, friend.ailments[each], profile) for each in cured)
        case "ailment":
            return -worth.ailment(effect.ailment, effect.potency, profile_of(friend.block))
        case "fall":
            return -friend.hp / 2 if len(situation.friends) > 1 else -friend.hp
    return 0


def _healing(situation: Situation, amount: int, friend: Combatant) -> float:
    healed = min(amount, friend.most("hp") - friend.hp) * _need(friend)
    return healed * _standing(situation, friend)


def _amount(situation: Situation, effect: Amount, friend: Combatant) -> float:
    amount, profile = effect.amount, profile_of(friend.block)
    match effect.do:
        case "revive" if friend.out:
            help_ = profile.threat * min(situation.ticks_left, SECOND_WIND)
            return (2 * amount + help_) * _standing(situation, friend)
        case "mp" if friend.mp < DRAINED * friend.most("mp"):
            casting = profile.threat - profile.staple_rate + (1 if profile.saved_mp else 0)
            return min(amount * 2.5 * MP_PRICE, casting * situation.ticks_left)
        case "focus":
            return min(amount, max(profile.saved_focus - friend.focus, 0)) * profile.focus_worth
        case "delay":
            return -amount * profile.threat if friend is not situation.it or amount > 0 else 0
        case "pay" | "damage":
            return -amount * max(_need(friend), 0.5)
    return 0


def _timed(situation: Situation, move: Move, effect: TimedEffect, friend: Combatant) -> float:
    name = move.ability.name
    if any(
        it.name == name if effect.do == "boost" else it.effect.do == effect.do
        for it in friend.effects
    ):
        return 0
    more = 1 + _need(friend)
    pressure = worth.Pressure(situation.pressure.physical * more, situation.pressure.magic * more)
    ticks = max(situation.ticks_left - move.ticks, 0)
    # What comes of it later is less sure than damage now.
    return 0.8 * worth.timed_effect(effect, profile_of(friend.block), pressure, ticks)
