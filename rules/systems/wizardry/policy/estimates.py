"""What a deed or an effect can be expected to do, from the numbers that the engine uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from rules.systems.wizardry import rolls
from rules.systems.wizardry.figures import Active, Block, Lasting
from rules.systems.wizardry.profiles import Knack, Profile, profile_of
from rules.systems.wizardry.terms import Key

Effects = Mapping[str, Active]

# The rounds that a fight is taken to have left.
HORIZON = 4
_ANYONE = profile_of(Block("", {}, ()), ())
_USUAL_DEFENCE = 6
_CROWD = {"group": 2, "foes": 3.5}
# The share of a combatant's strength that each point of a number is worth, other than to attack.
_GUARDS: dict[Key, float] = {
    "active_defense": 0.04,
    "resistance": 0.02,
    "magic_defence": 0.01,
    "physical_save": 0.005,
    "mental_save": 0.005,
    "initiative": 0.01,
}


@dataclass(slots=True)
class Blow:
    """On one foe. `hobbles` is the share of its threat that an ailment takes away."""

    damage: float
    hobbles: float
    slays: float


def mean(knack: Knack) -> float:
    """Of all its dice."""
    return knack.count * max((knack.die + 1) / 2 + knack.force, 1) if knack.die else 0


def _fails(save: int) -> float:
    return 1 - min(max(save, 0), 20) / 20


def _harm(knack: Knack, foe: Profile, defence: int = 0) -> tuple[float, float]:
    """The damage, and the chance that what rides on it lands. `defence` adds to the foe's."""
    if not knack.attacks:
        return 0, 1
    values, damage = foe.values, mean(knack)
    if knack.does == "strike":
        hits = rolls.hitting_faces(knack.skill, values["active_defense"] + defence) / 20
        unhalved = _fails(max(values["resistance"], rolls.SURE_RESIST))
        damage, lands = damage * hits * (1 + unhalved) / 2, 1 - (1 - hits) ** knack.count
    else:
        lands = rolls.hitting_faces(knack.skill, values["magic_defence"] + defence) / 20
        damage = damage * (1 + lands) / 2
    damage *= 2 if knack.element in foe.block.weak else 1
    return damage / (2 if knack.element in foe.block.resists else 1), lands


def blow(knack: Knack, foe: Profile, effects: Effects) -> Blow:
    art, block = knack.art, foe.block
    if art.only not in (None, block.family):
        return Blow(0, 0, 0)
    damage, lands = _harm(knack, foe)
    slays = lands * _fails(foe.values["physical_save"]) if art.slays and not block.boss else 0
    if not art.afflicts or art.afflicts in block.immune or art.afflicts in foe.held:
        return Blow(damage, 0.0, slays)
    effect = effects[art.afflicts]
    lands *= _fails(foe.values[effect.save or "mental_save"])
    rounds = min(art.rounds + 0.5 if art.rounds else HORIZON, HORIZON - 1)
    damage -= lands * rounds * foe.most_hp * effect.each_round / 100
    hobbles = 0 if "helpless" in foe.flags else -lands * sway(foe, effect) * rounds / HORIZON
    return Blow(damage, hobbles, slays)


@lru_cache(maxsize=1024)
def output(it: Profile) -> float:
    """Its damage in a round: a monster's over its pattern, and a hero's at best."""
    each = {
        knack.deed.id: _harm(knack, _ANYONE, _USUAL_DEFENCE)[0] * _CROWD.get(knack.aim, 1)
        for knack in it.knacks.values()
        if not (knack.uses or knack.hush)
    }
    best = max((1, *each.values()))
    # A round spent on a trick is taken to be nearly as bad as one spent on its best attack.
    turns = [each.get(key, best / 2) or best * 0.8 for key in it.block.pattern]
    return fsum(turns) / len(turns) if turns else best


def with_effect(it: Profile, effect: Active) -> Profile:
    """Its block under that effect alone."""
    return profile_of(it.block, (Lasting(effect, ""),))


def boost(it: Profile, effect: Active) -> float:
    """How many times its usual damage it does under the effect."""
    return output(with_effect(it, effect)) / output(profile_of(it.block, ()))


def sway(it: Profile, effect: Active) -> float:
    """The share by which an effect makes it stronger, leaving out the hp gained or lost."""
    if "helpless" in effect.flags:
        return -0.7 if "wakes" in effect.flags else -1
    if "confused" in effect.flags:
        return -1.3
    guards = fsum([_GUARDS.get(key, 0) * bonus for key, bonus in effect.bonuses.items()])
    return boost(it, effect) - 1 + guards
