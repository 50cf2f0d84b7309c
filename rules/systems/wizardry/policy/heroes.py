"""A hero declares whatever is worth most, given what the others have declared."""

from collections.abc import Iterator

from rules.systems.wizardry.battle import legality
from rules.systems.wizardry.battle.state import PARRY, SHIFT, Combatant, Declaration, State
from rules.systems.wizardry.policy import estimates
from rules.systems.wizardry.policy.estimates import Option
from rules.systems.wizardry.policy.offence import Opposition
from rules.systems.wizardry.policy.support import Party, in_need
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.stat_blocks import EffectRules

# What is left of an ability's worth if it uses a supply or a talent up, or the last of the mp.
_THRIFT = 0.9
# An attack that takes away this share of the threat is not put off for a helpful effect.
_PRESSING = 0.15


def best_declaration(state: State, it: Combatant) -> Declaration:
    foes = Opposition(state)
    useful = (each for each in _options(state, foes, it) if each.worth > 0)
    if best := max(useful, key=lambda each: each.worth * _thrift(it, each.ability), default=None):
        return Declaration(best.ability.key, best.target)
    comes_forward = it.rank == "back" and foes.foes and not legality.why_closed(state, it, SHIFT)
    return Declaration(SHIFT if comes_forward else PARRY)


def _thrift(it: Combatant, ability: Ability) -> float:
    return _THRIFT if ability.rules.uses else 1 - (1 - _THRIFT) * ability.rules.cost / (it.mp or 1)


def _options(state: State, foes: Opposition, it: Combatant) -> Iterator[Option]:
    usable = [each for each in it.profile.abilities.values() if not legality.obstacle(it, each)]
    attacks = [foes.best(it, each) for each in usable if each.art.hostile]
    yield from attacks
    best = max((each.worth for each in attacks), default=0)
    remedies = [
        each for each in usable if not each.art.hostile and (each.art.does or each.art.cures)
    ]
    helps = []
    for ability in (each for each in usable if each.art.grants and each not in remedies):
        effect = state.effects[ability.art.grants or ""]
        if ability.art.aim == "self" and "fleeting" in effect.flags:
            yield Option(_best_under(effect, foes, it, attacks) - best, ability)
        elif best < _PRESSING:
            helps.append(ability)
    if any(in_need(each) for each in state.combatants if each.hero):
        helps += remedies
    party = Party(state)
    yield from (party.best(it, each) for each in helps)


def _best_under(
    effect: EffectRules, foes: Opposition, it: Combatant, attacks: list[Option]
) -> float:
    """The worth of the best attack under an effect that ends with it.

    Gaining the effect takes a round, so it has to double the hero's strength.
    """
    if estimates.gain(it.profile, effect) < 1:
        return 0
    stronger = estimates.under_only(it.profile, effect).abilities
    return max((foes.best(it, stronger[each.ability.key]).worth for each in attacks), default=0)
