"""The policy's choices, as the commands that the GM's page would send."""

from rules.core.actions import Command
from rules.systems.wizardry.battle import legality, patterns
from rules.systems.wizardry.battle.state import PARRY, Combatant, Declaration, State
from rules.systems.wizardry.policy import heroes


def suggest(state: State, who: str) -> Command | None:
    """Monsters need no orders, so a round is played as soon as the heroes have declared."""
    if state.ending:
        return None
    if who:
        it = state.find(who)
        return _command(state, it) if it and it.able and not it.declared else None
    waiting = state.undecided
    return _command(state, waiting[0]) if waiting else Command(legality.round_key(state))


def _command(state: State, it: Combatant) -> Command:
    declared = heroes.best_declaration(state, it) if it.hero else _usual(state, it)
    values = (("target", declared.target),) if declared.target else ()
    return Command(legality.action_key(state, it, declared.key), it.id, values)


def _usual(state: State, it: Combatant) -> Declaration:
    """A monster's order is what it would have done without one."""
    ability = patterns.usual_ability(state.combatants, it, state.round)
    if not ability:
        return Declaration(PARRY)
    return Declaration(ability.key, legality.ANY if ability.art.takes_target else "")
