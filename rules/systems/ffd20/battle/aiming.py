"""Whether a power can be used now, and on whom.

A power's form is drawn up from these answers, a command is held to its form, and the policy asks
here too.
"""

from rules.core.actions import Viewer
from rules.grid.squares import Space
from rules.systems.ffd20 import power_text
from rules.systems.ffd20.battle import economy, modifiers
from rules.systems.ffd20.battle.circumstances import Battlefield, Situation, protector
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.positions import IN_RANGE
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import NO_CHARGE, Move
from rules.systems.ffd20.terms import Condition, Usage

_SPENT = {
    Usage.ENCOUNTER: "Spent until a short rest.",
    Usage.DAILY: "Spent until an extended rest.",
    Usage.RECHARGE: "Spent until it recharges.",
    Usage.CONSUMABLE: "None are left.",
}
# The player may yet meet these by what they tick.
TICKABLE = ("advantage", "charging", "lone-target")


def why_not_use(state: State, it: Combatant, move: Move) -> str:
    """Whatever bars a move, on its user's turn or out of it."""
    how = move.how
    if move.uses_left(it.vitals.spent) == 0:
        return _SPENT[how.usage]
    if how.tool == "implement" and it.has(Condition.SILENCED):
        return f"{it.name} is silenced."
    if not move.basic and it.has(Condition.BERSERK):
        return f"{it.name} is berserk, and can only make basic attacks."
    if how.focus and it.focus < how.focus:
        return f"Needs {how.focus} focus, and {it.name} has {it.focus}."
    about_user = move.requires and not depends_on_target(move)
    if about_user and not Situation(state, it, it, move).holds(move.requires):
        return power_text.unmet(how)
    return move.closed


def depends_on_target(move: Move) -> bool:
    about_target = move.requires in TICKABLE or move.requires.startswith("target")
    return about_target and bool(move.how.targets)


def why_closed(state: State, it: Combatant, chance: Chance) -> str:
    closed = why_not_use(state, it, chance.move)
    return closed if closed or chance.openings else _why_not_in_turn(it, chance.move)


def _why_not_in_turn(it: Combatant, move: Move) -> str:
    if occasion := move.how.on:
        return f"Offered out of turn, {power_text.occasion(occasion)}."
    if move.id in it.this_turn and move.once_in_a_turn:
        return "Only once in a turn."
    return economy.why_not_spend(it, economy.cost_of(it, move))


def may_aim_at(it: Combatant, chance: Chance, target: Combatant, viewer: Viewer) -> bool:
    """Whether the form lists it at all."""
    move = chance.move
    if move.hostile:
        fits = target.friendly != it.friendly and not target.vitals.dead and target.seen_by(viewer)
    else:
        fits = may_be_ally(it, move, target, viewer)
        fits = fits and (target.id != it.id or move.how.side == "friend")
    return fits and chance.concerns(target.id)


def may_be_ally(it: Combatant, move: Move, other: Combatant, viewer: Viewer) -> bool:
    fits = other.friendly == it.friendly and other.seen_by(viewer)
    return fits and (not other.vitals.dead or move.how.revives)


def why_not_ally(state: State, it: Combatant, move: Move, other: Combatant) -> str:
    near = other.id == it.id or state.positions.reaches(it, other, move.how.spread_to_sides)
    return "" if near else f"{other.name} is too far away, or out of sight."


def situation_of(
    field: Battlefield,
    it: Combatant,
    move: Move,
    target: Combatant,
    aimed: tuple[str, ...],
    ticked: tuple[str, ...],
    origin: Space | None = None,
) -> Situation:
    """With whoever would be struck in the target's place, unless an area has this `origin`."""
    struck = protector(field, target, aimed) if move.hostile and not origin else target
    ticks = field.positions.circumstances(it, move, target, ticked, origin)
    return Situation(field, it, struck, move, aimed, ticks)


def why_not_target(situation: Situation, move: Move, target: Combatant) -> str:
    too_far = situation.field.positions.why_out_of_range(situation.user, move, target)
    if too_far and IN_RANGE not in situation.ticks:
        return too_far
    if not move.requires or situation.holds(move.requires):
        return ""
    if move.requires == "advantage":
        return f"{move.name} needs combat advantage against {target.name}."
    return power_text.unmet(move.how)


def why_not_charge(it: Combatant, chance: Chance) -> str:
    if chance.openings:
        return NO_CHARGE
    return chance.move.why_no_charge or modifiers.why_not_move(it)
