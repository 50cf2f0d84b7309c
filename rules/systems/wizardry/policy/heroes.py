"""A hero declares whatever is worth most, given what the others have declared."""

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import PARRY, SHIFT, Combatant, Plan, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.kits import Option, kit_of
from rules.systems.wizardry.policy.offence import Field
from rules.systems.wizardry.policy.support import Party, in_need
from rules.systems.wizardry.profiles import Knack

# What is left of a deed's worth if it uses a supply or a talent up, or the last of the mp.
_THRIFT = 0.9
# An attack that takes away this share of the threat is not put off for a lasting boon.
_PRESSING = 0.15


def plan(state: State, it: Combatant) -> Plan:
    field, most, chosen, aimed = Field(state), 0.0, "", ""
    for worth, knack, target in _options(state, field, it):
        deed = knack.deed
        thrift = _THRIFT if deed.uses else 1 - (1 - _THRIFT) * deed.cost / (it.mp or 1)
        if worth * thrift > most:
            most, chosen, aimed = worth * thrift, knack.key, target
    if chosen:
        return Plan(chosen, aimed)
    return Plan(SHIFT if it.rank == "back" and field.foes else PARRY)


def _options(state: State, field: Field, it: Combatant) -> list[Option]:
    profile = it.profile
    kit, helps = kit_of(profile), []
    attacks = _usable(it, kit.attacks)
    options = field.options(profile, it.rank, attacks)
    best = _best(options)
    for knack in kit.boons:
        if knack.aim == "self" and "fleeting" in state.effects[knack.art.grants or ""].flags:
            options.append((_primed(field, it, knack, attacks) - best, knack, ""))
        elif best < _PRESSING:
            helps.append(knack)
    needy = [each for each in state.combatants if each.hero and in_need(each)] if kit.aids else []
    if helps := _usable(it, helps + kit.aids if needy else helps):
        party = Party(state)
        options += [party.option(it, knack, needy) for knack in helps]
    return options


def _usable(it: Combatant, knacks: list[Knack]) -> list[Knack]:
    return [each for each in knacks if not aiming.why_unable(it, each.deed)]


def _best(options: list[Option]) -> float:
    return max([option[0] for option in options], default=0)


def _primed(field: Field, it: Combatant, boon: Knack, attacks: list[Knack]) -> float:
    """The worth of the best attack under an effect that ends with it, if that could be double."""
    key = boon.art.grants or ""
    if kit_of(it.profile).gain(key, field.effects) < 1 or aiming.why_unable(it, boon.deed):
        return 0
    primed = estimates.with_effect(it.profile, field.effects[key])
    return _best(field.options(primed, it.rank, [primed.knacks[each.key] for each in attacks]))
