"""Whether a power can be used now, and on whom. Forms, commands and the policy all ask here."""

from dataclasses import dataclass

from rules.core.actions import Command, Viewer
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import economy, modifiers
from rules.systems.ffd20.battle.circumstances import TICKS, Scene, tick_for, ticks_on
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import NO_CHARGE, Move
from rules.systems.ffd20.terms import Condition, Usage

_SILENCED, _BERSERK, _AIRBORNE = Condition.SILENCED, Condition.BERSERK, Condition.AIRBORNE
_SPENT = {
    Usage.ENCOUNTER: "Spent until a short rest.",
    Usage.DAILY: "Spent until an extended rest.",
    Usage.RECHARGE: "Spent until it recharges.",
    Usage.CONSUMABLE: "None are left.",
}
# The player may yet meet these by what they tick.
TICKABLE = ("advantage", "charging", "lone-target")


@dataclass(slots=True)
class Aim:
    """What is ticked on a power's form."""

    targets: tuple[str, ...]
    allies: tuple[str, ...]
    ticks: tuple[str, ...]


def aim_of(command: Command) -> Aim:
    aim = Aim((), (), ())
    for name, value in command.values:
        if value and name == "targets":
            aim.targets += (value,)
        elif value and name == "ticks":
            aim.ticks += (value,)
        elif value and name == "ally":
            aim.allies += (value,)
    return aim


def why_not_use(state: State, it: Combatant, move: Move) -> str:
    """Whatever bars a move, on its user's turn or out of it."""
    if not move.at_will and it.vitals.spent.count(move.id) >= move.uses:
        return _SPENT[move.usage]
    if _SILENCED in it.conditions and move.how.tool == "implement":
        return f"{it.name} is silenced."
    if _BERSERK in it.conditions and not move.basic:
        return f"{it.name} is berserk, and can only make basic attacks."
    if not move.demanding:
        return move.closed
    if move.how.focus and it.focus < move.how.focus:
        return f"Needs {move.how.focus} focus, and {it.name} has {it.focus}."
    if move.requires and not depends_on_target(move):
        met = Scene(state, it, it, move).holds(move.requires)
        return move.closed if met else describe.unmet(move.how)
    return move.closed


def depends_on_target(move: Move) -> bool:
    return bool(move.targets) and (move.requires in TICKABLE or move.requires.startswith("target"))


def why_closed(state: State, it: Combatant, chance: Chance) -> str:
    closed = why_not_use(state, it, chance.move)
    return closed if closed or chance.openings else why_not_in_turn(it, chance.move)


def why_not_in_turn(it: Combatant, move: Move) -> str:
    if occasion := move.how.on:
        return f"Offered out of turn, {describe.occasion(occasion)}."
    if move.once_in_a_turn and move.id in it.this_turn:
        return "Only once in a turn."
    return economy.why_not_spend(it, economy.cost_of(it, move) if it.conditions else move.cost)


def may_aim_at(it: Combatant, chance: Chance, target: Combatant, viewer: Viewer) -> bool:
    move = chance.move
    if move.hostile:
        fits = target.friendly != it.friendly and not target.vitals.dead
    else:
        fits = target.friendly == it.friendly and (target.id != it.id or move.how.side == "friend")
        fits = fits and (move.revives or not target.vitals.dead)
    seen = not target.hidden or target.seen_by(viewer)
    return fits and seen and (not chance.openings or chance.concerns(target.id))


def scene_of(
    state: State,
    it: Combatant,
    move: Move,
    target: Combatant,
    aimed: tuple[str, ...],
    ticks: tuple[str, ...],
) -> Scene:
    """With whoever would be struck in the target's place."""
    ticks = ticks_on(target.id, ticks)
    if move.hostile and target.conditions:
        target = state.all[modifiers.protector(state.all, target, aimed)]
    return Scene(state, it, target, move, aimed, ticks)


def why_not_target(scene: Scene, move: Move, target: Combatant) -> str:
    if _AIRBORNE in target.conditions and move.hostile:
        return f"{target.name} is airborne and out of reach."
    if not move.requires or scene.holds(move.requires):
        return ""
    if move.requires == "advantage":
        return f"{move.name} needs combat advantage against {target.name}."
    return describe.unmet(move.how)


def why_not_charge(it: Combatant, chance: Chance) -> str:
    if chance.openings:
        return NO_CHARGE
    return chance.move.why_no_charge or modifiers.why_not_move(it)


def accepts(state: State, it: Combatant, chance: Chance, aim: Aim, viewer: Viewer) -> bool:
    """Whether the power's form is sure to take this, without drawing up the choices not made."""
    move, aimed, ticks = chance.move, aim.targets, aim.ticks
    if why_closed(state, it, chance):
        return False
    if (
        move.targets
        and len(aimed) != 1
        and not 0 < len(set(aimed)) == len(aimed) <= chance.most_targets
    ):
        return False
    for who in aimed if move.targets else ():
        target = state.all.get(who)
        if not (target and may_aim_at(it, chance, target, viewer)):
            return False
        in_doubt = move.requires or _AIRBORNE in target.conditions
        if in_doubt and why_not_target(
            scene_of(state, it, move, target, aimed, ticks), move, target
        ):
            return False
    if move.chooses_ally and not _accepts_ally(state, it, move, aim.allies, viewer):
        return False
    if not (ticks and move.attack):
        return True
    offered = (tick_for(each, aimed[0], chance.most_targets) for each in TICKS)
    known = len(ticks) == 1 and ticks[0] in offered
    return known and not ("charge" in ticks and why_not_charge(it, chance))


def may_be_ally(it: Combatant, move: Move, other: Combatant, viewer: Viewer) -> bool:
    fits = other.friendly == it.friendly and other.seen_by(viewer)
    return fits and (move.revives or not other.vitals.dead)


def _accepts_ally(
    state: State, it: Combatant, move: Move, allies: tuple[str, ...], viewer: Viewer
) -> bool:
    ally = state.all.get(allies[0]) if len(allies) == 1 else None
    return bool(ally and may_be_ally(it, move, ally, viewer))
