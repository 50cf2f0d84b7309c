"""Rules of thumb for what a timed effect or an ailment is worth to its bearer, in hp."""

from dataclasses import dataclass

from rules.systems.destiny.battle.timing import HASTE_LEVEL
from rules.systems.destiny.policy.profile import Profile
from rules.systems.destiny.schema.effects import Boost, TimedEffect
from rules.systems.destiny.terms import Ailment

# What one die adds to a roll's damage, the ticks of a usual action, and the size of a usual hit.
DIE, ACTION, HIT = 0.14, 5.5, 14.0
HITS_A_TICK = 0.8 / ACTION


@dataclass(frozen=True, slots=True)
class Pressure:
    """The damage of each sort that a combatant can expect for each tick."""

    physical: float
    magic: float


def timed_effect(effect: TimedEffect, bearer: Profile, pressure: Pressure, ticks: float) -> float:
    """`ticks` is how much longer the bearer is expected to be fighting."""
    ticks = min(ticks, effect.ticks)
    match effect.do:
        case "boost":
            return effect.amount * _point(effect, bearer, pressure) * ticks
        case "imbue":
            more = effect.amount + (2 if effect.ailment else 0)
            return more * HITS_A_TICK * ticks * _armed(bearer)
        case "aloft":
            return 0.6 * pressure.physical * ticks
        case "reflect":
            return 0.5 * pressure.magic * ticks if bearer.magic else 0
        case "cover":
            return 0.15 * pressure.physical * ticks
    return min((pressure.physical + pressure.magic) * ticks, HIT)


def _armed(bearer: Profile) -> float:
    return bearer.physical / bearer.threat if bearer.threat else 0


def _point(effect: Boost, bearer: Profile, pressure: Pressure) -> float:
    """For one point of a stat, for one tick."""
    match effect.stat:
        case "recovery":
            return -bearer.threat / ACTION
        case "regen":
            return 0.5 / ACTION
        case "defense":
            return DIE * pressure.physical
        case "armour":
            return pressure.physical / HIT
        case "ward":
            return DIE * pressure.magic
        case "resistance":
            return pressure.magic / HIT
        case "attack":
            return DIE * bearer.physical
        case "magic":
            return DIE * bearer.magic
        case "damage":
            return HITS_A_TICK * _armed(bearer)
        case "power":
            return HITS_A_TICK * (1 - _armed(bearer))
        case "quickness":
            return bearer.threat / (6 * ACTION) if bearer.block.level >= HASTE_LEVEL else 0


def ailment(which: Ailment, potency: int, bearer: Profile) -> float:
    """What it costs its bearer, for as long as Ward usually takes to shake it off."""
    ward = sum(max(bearer.block.totals.get(key, 0), 0) for key in ("ward", "shake"))
    rolls = min(max(2 + 0.7 * (potency - ward), 1), 4)
    if which is Ailment.POISON:
        return 0.7 * potency * rolls
    casts = any(each.sort == "spell" for each in bearer.block.abilities)
    lost = {
        Ailment.BLIND: 2.5 * DIE * bearer.physical,
        Ailment.SILENCE: 0.4 * bearer.threat if casts else 0,
        Ailment.SLEEP: 0.7 * bearer.threat,
        Ailment.SLOW: 0.3 * bearer.threat,
        Ailment.BIND: 0.3 * bearer.threat if bearer.staple and bearer.staple.melee else 0,
        Ailment.WEAKNESS: 0.5 * bearer.threat,
    }
    return lost[which] * rolls * ACTION
