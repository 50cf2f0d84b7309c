"""A hero declares whatever is worth most, given what the others have declared."""

from operator import itemgetter

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import PARRY, SHIFT, Combatant, Plan, State, plan_for
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.kits import Option, kit_of
from rules.systems.wizardry.policy.offence import Field
from rules.systems.wizardry.policy.support import Party, in_need
from rules.systems.wizardry.profiles import Knack

# What is left of a deed's worth if it uses a supply or a talent up, or the last of the mp.
_THRIFT = 0.9
# An attack that takes away this share of the threat is not put off for a lasting boon.
_PRESSING = 0.15
_WORTH = itemgetter(0)


def plan(state: State, it: Combatant) -> Plan:
    field, most, chosen, aimed = Field(state), 0.0, "", ""
    for worth, knack, target in _options(state, field, it):
        if worth > most:
            thrift = _THRIFT if knack.uses else 1 - (1 - _THRIFT) * knack.cost / (it.mp or 1)
            if worth * thrift > most:
                most, chosen, aimed = worth * thrift, knack.key, target
    if chosen:
        return plan_for(chosen, aimed)
    return plan_for(SHIFT if it.rank == "back" and field.foes else PARRY)


def _options(state: State, field: Field, it: Combatant) -> list[Option]:
    kit, helps = kit_of(it.profile), []
    attacks = _usable(it, kit.attacks)
    options = field.options(kit, it.rank, attacks)
    best = _best(options) if kit.boons else 0
    for knack in kit.boons:
        if knack.aim == "self" and "fleeting" in state.effects[knack.grants or ""].flags:
            options.append((_primed(field, it, knack, attacks) - best, knack, ""))
        elif best < _PRESSING:
            helps.append(knack)
    needy = in_need(state) if kit.aids else []
    if (helps or needy) and (helps := _usable(it, helps + kit.aids if needy else helps)):
        options += Party(state, needy).options(it, helps)
    return options


def _usable(it: Combatant, knacks: list[Knack]) -> list[Knack]:
    return [each for each in knacks if each.free or not aiming.lacks(it, each)]


def _best(options: list[Option]) -> float:
    return max(map(_WORTH, options)) if options else 0


def _primed(field: Field, it: Combatant, boon: Knack, attacks: list[Knack]) -> float:
    """The worth of the best attack under an effect that ends with it, if that could be double."""
    key = boon.grants or ""
    if kit_of(boon.user).gain(key, field.effects) < 1 or aiming.lacks(it, boon):
        return 0
    primed = estimates.with_effect(boon.user, field.effects[key])
    stronger = [primed.knacks[each.key] for each in attacks]
    return _best(field.options(kit_of(primed), it.rank, stronger))
