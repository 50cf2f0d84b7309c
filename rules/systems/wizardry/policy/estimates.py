"""What an ability or an effect can be expected to do, from the numbers that the engine uses."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from rules.core.stats import Part
from rules.systems.wizardry import rolls
from rules.systems.wizardry.profiles import Ability, Profile, profile_of
from rules.systems.wizardry.stat_blocks import ActiveEffect, Block, EffectRules
from rules.systems.wizardry.terms import Key

# The rounds that a fight is taken to have left.
HORIZON = 4
_USUAL_DEFENCE = (Part("Usual", 6),)
_ANYONE = Profile(
    Block("", {"active_defense": _USUAL_DEFENCE, "magic_defence": _USUAL_DEFENCE}, ())
)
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


class Option(NamedTuple):
    worth: float
    ability: Ability
    target: str = ""


class Blow(NamedTuple):
    """On one foe. `weakens` is the share of its threat that an ailment takes away."""

    damage: float
    weakens: float
    slays: float


def mean(ability: Ability) -> float:
    """Of all its dice."""
    die = ability.rules.die
    return ability.count * max((die + 1) / 2 + ability.amount.value, 1) if die else 0


def _fails(save: int) -> float:
    return 1 - min(max(save, 0), 20) / 20


def _harm(ability: Ability, foe: Profile) -> tuple[float, float]:
    """The damage, and the chance that its side effects land."""
    art, skill, values, damage = ability.art, ability.to_hit.value, foe.values, mean(ability)
    if not art.attacks:
        return 0, 1
    if art.does == "strike":
        hits = rolls.hitting_faces(skill, values["active_defense"]) / 20
        unhalved = _fails(max(values["resistance"], rolls.SURE_RESIST))
        damage, lands = damage * hits * (1 + unhalved) / 2, 1 - (1 - hits) ** ability.count
    else:
        lands = rolls.hitting_faces(skill, values["magic_defence"]) / 20
        damage = damage * (1 + lands) / 2
    damage *= 2 if art.element in foe.block.weak else 1
    return damage / (2 if art.element in foe.block.resists else 1), lands


# Saves weighing the same attack on the same kind of foe for every declaration.
@lru_cache(maxsize=1024)
def blow(ability: Ability, foe: Profile, ailment: EffectRules | None) -> Blow:
    """`ailment` is the one that the ability afflicts."""
    art, block = ability.art, foe.block
    if not art.works_on(block.family):
        return Blow(0, 0, 0)
    damage, lands = _harm(ability, foe)
    slays = lands * _fails(foe.values["physical_save"]) if art.slays and not block.boss else 0
    if not ailment or ailment.id in block.immune or ailment.id in foe.effects:
        return Blow(damage, 0.0, slays)
    lands *= _fails(foe.values[ailment.save or "mental_save"])
    rounds = min(art.rounds + 0.5 if art.rounds else HORIZON, HORIZON - 1)
    damage -= lands * rounds * foe.most_hp * ailment.each_round / 100
    weakens = 0 if "helpless" in foe.flags else -lands * sway(foe, ailment) * rounds / HORIZON
    return Blow(damage, weakens, slays)


# Saves going through every monster's abilities for every declaration.
@lru_cache(maxsize=512)
def output(it: Profile) -> float:
    """Its damage in a round: a monster's over its pattern, and a hero's at best."""
    each = {
        ability.rules.id: _harm(ability, _ANYONE)[0] * _CROWD.get(ability.art.aim, 1)
        for ability in it.abilities.values()
        if not (ability.rules.uses or it.silenced_by(ability))
    }
    best = max((1, *each.values()))
    # A round spent on a trick is taken to be nearly as bad as one spent on its best attack.
    turns = [each.get(key, best / 2) or best * 0.8 for key in it.block.pattern]
    return fsum(turns) / len(turns) if turns else best


def under_only(it: Profile, effect: EffectRules) -> Profile:
    return profile_of(it.block, (ActiveEffect(effect, ""),))


def sway(it: Profile, effect: EffectRules) -> float:
    """The share by which an effect makes it stronger, leaving out the hp gained or lost."""
    if "helpless" in effect.flags:
        return -0.7 if "wakes" in effect.flags else -1
    if "confused" in effect.flags:
        return -1.3
    guards = fsum(_GUARDS.get(key, 0) * bonus for key, bonus in effect.bonuses.items())
    return output(under_only(it, effect)) / output(profile_of(it.block, ())) - 1 + guards


def gain(it: Profile, effect: EffectRules) -> float:
    """The share by which being granted an effect makes it stronger."""
    if effect.id in it.effects or effect.id in it.block.immune:
        return 0
    return sway(it, effect) + effect.each_round * HORIZON / 200
