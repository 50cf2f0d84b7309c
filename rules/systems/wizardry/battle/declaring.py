"""Takes a declaration, with any real dice that come with it."""

from rules.dice import Faces
from rules.shapes.actions import Command, Refusal
from rules.shapes.records import replace
from rules.shapes.referee import unoffered
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle import aiming, offers
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import RUN, SHIFT, Combatant, Plan, State


def _key(command: Command) -> str:
    return command.action.removeprefix(offers.ORDER).rpartition(offers.IN_ROUND)[0]


def _is_open(state: State, it: Combatant, command: Command) -> bool:
    """Whether it is a deed that can be done as asked. That needs no form, odds or words."""
    key = _key(command)
    deed = it.deed(key)
    if not (deed and it.able) or command.action != offers.key_of(state, it, key):
        return False
    near = [] if aiming.why_unable(it, deed) else aiming.reachable(state.combatants, it, deed)
    if not aiming.takes_target(deed):
        return bool(near)
    named, by_group = command.many("target"), deed.art.aim == "group"
    return len(named) == 1 and named[0] in [each.group if by_group else each.id for each in near]


def refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    if _is_open(state, it, command):
        return None
    if _key(command) and not command.action.endswith(f"{offers.IN_ROUND}{state.round}"):
        return Refusal(f"That was declared for another round. This is round {state.round}.")
    held = figures.under(it, "helpless")
    absent = f"{it.name} cannot do that now."
    if it.present and held:
        absent = f"{it.name} is {held.name.lower()}, and cannot act."
    return unoffered(offers.declarations(state, it, command.by, _key(command)), command, absent)


def declare(fight: Fight, it: Combatant, command: Command) -> None:
    """A hero's is shown on the board and not in the log. The players never see a monster's."""
    plan = _plan(fight.base, it, command)
    if it.hero:
        fight.put(replace(it, plan=plan and _with_faces(fight, it, plan)))
        return
    for each in fight.side(hero=False):
        if each.kind == it.kind:
            fight.put(replace(each, plan=plan and _with_faces(fight, each, plan)))
    order = offers.words(fight.base, it, plan) if plan else "their usual pattern"
    fight.announce(f"Orders for {it.group_name}: {order}.", "quiet", public=False)


def _plan(state: State, it: Combatant, command: Command) -> Plan | None:
    key = _key(command)
    deed, target = it.deed(key), command.one("target")
    if key == offers.INSTINCT:
        return None
    if key == offers.AGAIN and it.last:
        return offers.repeated(state, it, it.last)
    if key == SHIFT:
        return Plan(key, offers.other_rank(it))
    aimed = deed and aiming.takes_target(deed) and (it.hero or target != offers.ANY)
    return Plan(key, target if aimed else "")


def _typed(dice: Faces, sides: list[int]) -> tuple[tuple[int, int], ...]:
    """As many as were typed. The others are not rolled until the round is played."""
    given = len(dice.faces) - dice.used
    return tuple((each, dice.roll(each)) for each in sides[:given])


def _with_faces(fight: Fight, it: Combatant, plan: Plan) -> Plan:
    dice = fight.dice
    if not isinstance(dice, Faces):
        return plan
    deed = it.deed(plan.key)
    if not deed and plan.key != RUN:
        return plan
    sides = offers.own_dice(it, deed) if deed else [20]
    if deed and deed.art.does == "strike":
        sides *= max(len(aiming.aimed_at(fight.everyone, it, deed, plan.target)), 1)
    faces, initiative = _typed(dice, sides), _typed(dice, [10])
    return replace(plan, faces=faces, initiative=initiative[0][1] if initiative else 0)
