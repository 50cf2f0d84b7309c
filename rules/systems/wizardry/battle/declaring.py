"""Takes a declaration, with any real dice that come with it."""

from dataclasses import replace

from rules.core.actions import Command, Refusal
from rules.core.combat.referee import unoffered
from rules.systems.wizardry.battle import aiming, offers, real_dice
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import SHIFT, Combatant, Plan, State, plan_for


def declare(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    """A hero's is shown on the board and not in the log. The players never see a monster's."""
    state = fight.base
    key = command.action.removeprefix(offers.ORDER).rpartition(offers.IN_ROUND)[0]
    if not (plan := _open_deed(state, it, key, command)):
        if refusal := _refusal(state, it, key, command):
            return refusal
        plan = _plan(state, it, key, command.one("target"))
    if it.hero:
        fight.all[it.id] = replace(it, plan=plan and _with_faces(fight, it, plan))
        return None
    for each in fight.side(hero=False):
        if each.kind == it.kind:
            fight.put(replace(each, plan=plan and _with_faces(fight, each, plan)))
    order = offers.words(state, it, plan) if plan else "their usual pattern"
    fight.announce(f"Orders for {it.group_name}: {order}.", "quiet", public=False)
    return None


def _open_deed(state: State, it: Combatant, key: str, command: Command) -> Plan | None:
    """The plan, if it is a deed that can be done as asked. That needs no form, odds or words."""
    profile = it.profile
    knack = profile.knacks.get(key)
    if not knack or it.out or it.hidden or "helpless" in profile.flags:
        return None
    if command.action != offers.key_of(state, it, key) or aiming.lacks(it, knack):
        return None
    near = aiming.reachable(state.combatants, it, knack)
    if not knack.takes_target:
        return plan_for(key) if near else None
    if len(command.values) == 1:
        for each in near:
            if command.values[0] == ("target", target := aiming.as_target(knack, each)):
                return plan_for(key, target)
    return None


def _refusal(state: State, it: Combatant, key: str, command: Command) -> Refusal | None:
    if key and not command.action.endswith(f"{offers.IN_ROUND}{state.round}"):
        return Refusal(f"That was declared for another round. This is round {state.round}.")
    absent = f"{it.name} cannot do that now."
    if it.present and (held := it.profile.flags.get("helpless")):
        absent = f"{it.name} is {held.name.lower()}, and cannot act."
    return unoffered(offers.declarations(state, it, command.by, key), command, absent)


def _plan(state: State, it: Combatant, key: str, target: str) -> Plan | None:
    if key == offers.INSTINCT:
        return None
    if key == offers.AGAIN and it.last:
        return offers.repeated(state, it, it.last)
    if key == SHIFT:
        return Plan(key, offers.other_rank(it))
    knack = it.knack(key)
    aimed = knack and knack.takes_target and (it.hero or target != offers.ANY)
    return Plan(key, target if aimed else "")


def _with_faces(fight: Fight, it: Combatant, plan: Plan) -> Plan:
    dice = fight.dice if it.hero else fight.dice.named(it.name)
    return real_dice.with_faces(fight.all.values(), it, plan, dice)
