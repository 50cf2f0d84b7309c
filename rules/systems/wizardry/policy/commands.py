"""The policy's choices, as the commands that the GM's page would send."""

from rules.core.actions import Command
from rules.systems.wizardry.battle import direction, instinct, offers
from rules.systems.wizardry.battle.state import PARRY, Combatant, Plan, State
from rules.systems.wizardry.policy import heroes


def suggest(state: State, who: str) -> Command | None:
    """Monsters need no orders, so a round is played as soon as the heroes have declared."""
    if state.ending:
        return None
    if who:
        it = state.find(who)
        return _declaration(state, it) if it and it.able and not it.plan else None
    for it in state.combatants:
        if it.hero and not it.plan and it.able:
            return _declaration(state, it)
    return Command(direction.round_key(state.round))


def _declaration(state: State, it: Combatant) -> Command:
    plan = heroes.plan(state, it) if it.hero else _usual(state, it)
    values = (("target", plan.target),) if plan.target else ()
    return Command(offers.key_of(state, it, plan.key), it.id, values)


def _usual(state: State, it: Combatant) -> Plan:
    """A monster's order is what it would have done without one."""
    knack = instinct.usual_knack(state.combatants, it, state.round)
    if not knack:
        return Plan(PARRY)
    return Plan(knack.key, offers.ANY if knack.takes_target else "")
