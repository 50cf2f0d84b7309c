"""A hero declares whatever is worth most, given what the others have declared."""

from collections.abc import Iterator

from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import PARRY, SHIFT, Combatant, Plan, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.kits import kit_of
from rules.systems.wizardry.policy.offence import Field
from rules.systems.wizardry.policy.support import Party
from rules.systems.wizardry.profiles import Knack

Option = tuple[Knack, tuple[float, str]]

# What is left of a deed's worth if it uses a supply or a talent up, or the last of the mp.
_THRIFT = 0.9


def plan(state: State, it: Combatant) -> Plan:
    most, chosen, aimed = 0.0, "", ""
    for knack, (worth, target) in _options(state, it):
        deed = knack.deed
        thrift = _THRIFT if deed.uses else 1 - (1 - _THRIFT) * deed.cost / (it.mp or 1)
        if worth * thrift > most:
            most, chosen, aimed = worth * thrift, knack.key, target
    if chosen:
        return Plan(chosen, aimed)
    return Plan(SHIFT if it.rank == "back" else PARRY)


def _options(state: State, it: Combatant) -> Iterator[Option]:
    profile, field = it.profile, Field(state)
    kit, back = kit_of(profile), it.rank == "back"
    attacks = _usable(it, kit.attacks)
    worths = field.best(profile, attacks, back=back)
    yield from zip(attacks, worths, strict=True)
    helps = []
    for knack in _usable(it, kit.boons):
        if knack.art.aim == "self" and "fleeting" in state.effects[knack.art.grants or ""].flags:
            yield knack, (_winding_up(field, it, knack, attacks, max(worths, default=(0,))[0]), "")
        else:
            helps.append(knack)
    if helps or kit.aids:
        party = Party(state)
        helps += _usable(it, kit.aids) if party.needy else ()
        yield from ((knack, party.best(it, knack)) for knack in helps)


def _usable(it: Combatant, knacks: list[Knack]) -> list[Knack]:
    return [each for each in knacks if not aiming.why_unable(it, each.deed)]


def _winding_up(
    field: Field, it: Combatant, boon: Knack, attacks: list[Knack], now: float
) -> float:
    """An effect that ends with the next attack is worth what it adds to that one."""
    key, profile = boon.art.grants or "", it.profile
    if kit_of(profile).gain(key, field.effects) < 1:
        return 0
    primed = estimates.with_effect(profile, field.effects[key])
    worths = field.best(
        primed, [primed.knacks[each.key] for each in attacks], back=it.rank == "back"
    )
    return max(worths, default=(0,))[0] - now
