"""What each of a profile's attacks can expect against one foe, worked out once for each pair."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from rules.systems.destiny.battle.conditions import slot
from rules.systems.destiny.policy import worth
from rules.systems.destiny.policy.profile import MP_PRICE, Move, Profile, odds
from rules.systems.destiny.schema.effects import Afflict, Effect, Imbue, TimedEffect
from rules.systems.destiny.terms import Ailment

# How long a foe is expected to bear an effect, and what a change of square or facing costs it.
LIFE, UPSET = 18, 1.5


@dataclass(frozen=True, slots=True)
class Prospect:
    """`blow` is the damage if it hits at all, and `share` is of the hp that the foe has left.

    `riders` is the worth of its other effects. Of that, `ailments` and `slots` give the parts that
    are lost on a foe who has them already.
    """

    chance: float
    damage: float
    blow: float
    share: float
    riders: float
    ailments: tuple[tuple[Ailment, float], ...]
    slots: tuple[tuple[tuple[str, ...], float], ...]


@lru_cache(maxsize=1024)
def prospects(
    profile: Profile, foe: Profile, behind: bool, imbue: Imbue | None
) -> dict[Move, Prospect]:
    """The cache makes a simulation about five times as fast."""
    return {move: _prospect(profile, move, foe, behind, imbue) for move in profile.attacks}


def _prospect(
    profile: Profile, move: Move, foe: Profile, behind: bool, imbue: Imbue | None
) -> Prospect:
    art = move.ability.art
    rows, damage = odds(profile.block, move.ability, foe.block, behind, imbue)

    def chance_of(row: int) -> float:
        return 1 - (1 - fsum(rows[row - 1 :])) ** art.strikes if rows else 1

    chances = [(it, chance_of(it.row)) for it in art.hit] + [(it, 1.0) for it in move.given]
    riders = [(it, chance * _rider(it, profile, foe, damage)) for it, chance in chances]
    shares = {"halve": 1 / 8 if foe.block.boss else 1 / 2, "fall": 1}
    share = fsum(chance * shares.get(it.do, 0) for it, chance in chances if it.to == "target")
    hits = chance_of(1)
    return Prospect(
        hits,
        damage,
        damage / hits if hits else 0,
        min(share, 1),
        fsum(each for _, each in riders),
        tuple((it.ailment, each) for it, each in riders if isinstance(it, Afflict)),
        tuple(
            (slot(move.ability.name, it), each)
            for it, each in riders
            if isinstance(it, TimedEffect)
        ),
    )


def _rider(effect: Effect, profile: Profile, foe: Profile, damage: float) -> float:
    """Its worth to the attacker, besides any damage."""
    if effect.do == "drain":
        return damage / 4
    if effect.to != "target":
        return _good(effect, profile, foe) * (1 if effect.to == "self" else 2)
    return -_good(effect, foe, profile)


def _good(effect: Effect, bearer: Profile, rival: Profile) -> float:
    match effect.do:
        case "ailment" if effect.ailment not in bearer.block.immune:
            return -worth.ailment(effect.ailment, effect.potency, bearer)
        case "boost" | "imbue" | "cover" | "reflect" | "aloft" | "reraise" | "barrier":
            return worth.timed_effect(
                effect, bearer, worth.Pressure(rival.threat, rival.threat), LIFE
            )
        case "delay":
            return -effect.amount * bearer.threat
        case "spin" | "push" | "dispel":
            return -UPSET * bearer.threat
        case "heal":
            return effect.amount / 2
        case "mp":
            return effect.amount * MP_PRICE
        case "focus" if bearer.saved_focus:
            return effect.amount * bearer.focus_worth / 2
    return 0
