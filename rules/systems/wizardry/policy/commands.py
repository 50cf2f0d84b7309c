"""The policy's choices, as the commands that the GM's page would send."""

from rules.shapes.actions import Command
from rules.systems.wizardry.battle import aiming, direction, instinct, offers
from rules.systems.wizardry.battle.state import PARRY, Combatant, Plan, State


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
    plan = _usual(state, it)
    values = (("target", plan.target),) if plan.target else ()
    return Command(offers.key_of(state, it, plan.key), it.id, values)


def _usual(state: State, it: Combatant) -> Plan:
    deed = instinct.usual_deed(state.combatants, it, state.round)
    if not deed:
        return Plan(PARRY)
    weakest = min(aiming.reachable(state.combatants, it, deed), key=lambda each: each.hp)
    target = aiming.as_target(deed, weakest) if it.hero else offers.ANY
    return Plan(deed.key, target if aiming.takes_target(deed) else "")
