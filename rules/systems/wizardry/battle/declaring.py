"""Takes a declaration, with any real dice that come with it."""

from dataclasses import replace

from rules.core.actions import Command, Refusal
from rules.systems.wizardry.battle import aiming, legality, real_dice
from rules.systems.wizardry.battle.events import OrdersGiven
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import SHIFT, Combatant, Declaration, State


def declare(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    """A hero's is shown on the board and not in the log. The players never see a monster's."""
    state = fight.base
    if refusal := legality.refusal(state, it, command):
        return refusal
    declared = _declaration(state, it, legality.declared_key(command), command.one("target"))
    for each in [it] if it.hero else fight.group_of(it):
        dice = fight.dice if it.hero else fight.dice.named(each.name)
        own = declared and real_dice.with_faces(state.combatants, each, declared, dice)
        fight.put(replace(each, declared=own))
    if not it.hero:
        fight.record(OrdersGiven(it.group_name, *_names(state, it, declared) if declared else ()))
    return None


def _declaration(state: State, it: Combatant, key: str, target: str) -> Declaration | None:
    if key == legality.PATTERN:
        return None
    if key == legality.AGAIN and it.last:
        return repeated(state, it, it.last)
    if key == SHIFT:
        return Declaration(key, it.other_rank)
    ability = it.ability(key)
    aimed = ability and ability.art.takes_target and (it.hero or target != legality.ANY)
    return Declaration(key, target if aimed else "")


def repeated(state: State, it: Combatant, last: Declaration) -> Declaration:
    """On the same target, or one of its group, or else on the nearest in range."""
    ability = it.ability(last.key)
    if not (ability and ability.art.takes_target):
        return last
    near = aiming.reachable(state.combatants, it, ability)
    found = aiming.among(near, state.combatants, ability, last.target) or near
    target = aiming.as_target(ability, aiming.nearest(it, found)) if found else ""
    return Declaration(last.key, target)


def words(state: State, it: Combatant, declared: Declaration) -> str:
    return " on ".join(filter(None, _names(state, it, declared)))


def _names(state: State, it: Combatant, declared: Declaration) -> tuple[str, str]:
    """Of the action and its target. One who has since been hidden or removed is not named."""
    key, target = declared.key, declared.target
    if not (ability := it.ability(key)):
        return f"To the {target} rank" if key == SHIFT else key.capitalize(), ""
    seen = (each for each in state.combatants if not each.hidden)
    names = (
        f"the {each.group_name}" if ability.art.aim == "group" else each.name
        for each in seen
        if aiming.as_target(ability, each) == target
    )
    return ability.name, next(names, "")
