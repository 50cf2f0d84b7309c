"""Rough worths of effects, in hit points, by which the policy compares one power with another."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition, Cost, Until

C = Condition
USUAL_CHANCE = 0.6
# A point of attack or defence, as a share of a turn.
POINT = 0.08

_ROUNDS = {Until.TURN: 0.8, Until.SAVE: 1.7, Until.SUSTAINED: 2.5, Until.ENCOUNTER: 3.0}
# What a condition gives its bearer in a round, as a share of one of its turns.
_CONDITIONS = {
    **dict.fromkeys((C.STUNNED, C.UNCONSCIOUS, C.PETRIFIED, C.SURPRISED), -1.2),
    **dict.fromkeys((C.BLINDED, C.ASLEEP, C.WEAKENED), -0.55),
    **dict.fromkeys((C.DAZED, C.RESTRAINED), -0.4),
    **dict.fromkeys((C.EXPOSED, C.HELPLESS, C.BERSERK, C.QUARRY), -0.25),
    **dict.fromkeys((C.MARKED, C.SILENCED, C.CURSED), -0.15),
    **dict.fromkeys((C.PRONE, C.IMMOBILIZED, C.SLOWED), -0.07),
    **dict.fromkeys((C.CONCEALED, C.UNSEEN, C.COVERED, C.AIRBORNE), 0.2),
    **dict.fromkeys((C.INVISIBLE, C.QUICKENED), 0.6),
}
# How often a trigger fires in a round, if it is not seldom.
_OFTEN = {"attack": 1.0, "turn-start": 1.0, "turn-end": 1.0, "ally-struck": 1.0}
_OFTEN |= {"hit": 0.6, "struck": 0.6, "miss": 0.4, "dodged": 0.4}
_SELDOM = 0.2
_PLAIN = {"strike": 0.8, "recover": 0.4, "drain": 0.3, "save": 0.1, "cleanse": 0.1, "dispel": -0.05}
_CROWDS = {"allies": 3.0, "party": 4.0, "foes": 3.0, "near": 1.2}


class Worth(NamedTuple):
    """What its recipient gains: hit points, and a share of what it does in a turn."""

    hp: float = 0.0
    turns: float = 0.0

    def times(self, factor: float) -> "Worth":
        return Worth(self.hp * factor, self.turns * factor)

    def to(self, usual_turn: float) -> float:
        """For a recipient who deals `usual_turn` in a turn."""
        return self.hp + self.turns * usual_turn


def total(worths: Iterable[Worth]) -> Worth:
    return Worth(*map(fsum, zip(*worths, strict=True)))


def mean(dice: str | None) -> float:
    """Of dice such as `2d6+1d8`."""
    pools = (each.partition("d") for each in dice.split("+")) if dice else ()
    return fsum(int(count or 1) * (int(sides) + 1) / 2 for count, _, sides in pools)


def extra_damage(rider: fx.Rider) -> float:
    return rider.damage + mean(rider.dice)


def of(effect: fx.Effect) -> Worth:
    """With no regard to who receives it. A harm is negative."""
    if isinstance(effect, fx.Lingering):
        return _each_round(effect).times(_rounds(effect))
    match effect:
        case fx.Heal():
            return Worth(effect.amount + mean(effect.dice), effect.surge != "none").times(0.5)
        case fx.TempHp() | fx.ReduceDamage():
            return Worth(effect.amount * 0.6)
        case fx.Harm():
            return Worth(-effect.amount)
        case fx.Pay():
            return Worth(-effect.amount * 0.6)
        case fx.ExtraAction():
            return Worth(turns=1.0 if effect.action is Cost.STANDARD else 0.05)
    return Worth(turns=-2.0 if effect.do == "fall" else _PLAIN.get(effect.do, 0.0))


def to_own_side(effect: fx.Effect, *, hostile: bool) -> Worth:
    """Over all its likely recipients. `hostile` is whether the target is a foe."""
    to = fx.recipient(effect)
    theirs = to in ("foes", "near") or (to == "target" and hostile)
    return of(effect).times(_CROWDS.get(to, 1.0) * (-1 if theirs else 1))


def _rounds(effect: fx.Lingering) -> float:
    if effect.do == "focus" or (effect.do == "modifier" and effect.once):
        return 1.0
    return _ROUNDS.get(effect.until, 1.0)


def _each_round(effect: fx.Lingering) -> Worth:
    match effect:
        case fx.Inflict():
            later = (_CONDITIONS[each] / 4 for each in (effect.worsens, effect.after) if each)
            return Worth(turns=_CONDITIONS[effect.condition] + fsum(later))
        case fx.Modify():
            return _modifier(effect)
        case fx.Ongoing():
            return Worth(-effect.amount)
        case fx.Regenerate() | fx.Thorns():
            return Worth(effect.amount * 0.5)
        case fx.Resist():
            size = effect.amount * (0.2 if effect.element else 0.7)
            return Worth(size if effect.do == "resist" else -2 * size)
        case fx.Immune():
            return Worth(turns=0.05)
        case fx.Focus():
            return Worth(turns=0.3 * effect.amount)
        case fx.GrantRider():
            gain = Worth(extra_damage(effect.rider) * USUAL_CHANCE, effect.rider.attack * POINT)
            return gain if effect.rider.when == "always" else gain.times(0.5)
        case fx.GrantTrigger():
            return _trigger(effect.trigger)
        case fx.Zone():
            gains = total(map(of, effect.effects)).times(
                0.5 if effect.affects == "allies" else -0.5
            )
            return total((gains, Worth(turns=0.1 * (effect.difficult or effect.solid))))


def _modifier(effect: fx.Modify) -> Worth:
    if effect.stat == "damage":
        return Worth(effect.amount * USUAL_CHANCE)
    shares = {"attack": 1.0, "defenses": 1.0, "ac": 0.7, "speed": 0.0}
    return Worth(turns=effect.amount * POINT * shares.get(effect.stat, 0.25))


def _trigger(trigger: fx.Trigger) -> Worth:
    gains = (
        to_own_side(each, hostile=trigger.on != "heal").times(1 if each.when == "always" else 0.5)
        for each in trigger.effects
    )
    often = _OFTEN.get(trigger.on, _SELDOM)
    return total(gains).times(min(often, 0.35) if trigger.once else often)
