"""One combatant's next command: lesser actions, then the standard one, then an action point."""

from collections.abc import Iterable

from rules.core.actions import Command
from rules.systems.ffd20.battle import (
    aiming,
    economy,
    manoeuvres,
    modifiers,
    openings,
    upkeep,
)
from rules.systems.ffd20.battle.circumstances import tick_for
from rules.systems.ffd20.battle.deeds import SECOND_WIND_HEALING
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import USE
from rules.systems.ffd20.policy import offence, support
from rules.systems.ffd20.policy.outlook import Option, Outlook
from rules.systems.ffd20.terms import Condition, Cost
from rules.systems.ffd20.vitals import SECOND_WIND

_STANDARD, _FREE, _MOVE = Cost.STANDARD, Cost.FREE, Cost.MOVE
_DAZED, _PRONE, _QUICKENED = Condition.DAZED, Condition.PRONE, Condition.QUICKENED
# More than any sensible turn takes. Powers that grant each other actions stop here.
_LONGEST_TURN = 12


def react(state: State, it: Combatant) -> Command | None:
    """The best thing to do out of turn, if any is worth its price."""
    command, most = None, 0.0
    for chance in openings.chances(it):
        if aiming.why_not_use(state, it, chance.move):
            continue
        look, plan = Outlook(state, it), it.block.repertoire.by_id[chance.move.id]
        option = (offence if chance.move.attack else support).appraise(look, plan, most, chance)
        if option and (not plan.reserved or look.pressed()):
            command, most = _command(look, option, chance.key), option.worth
    return command


def act(state: State, it: Combatant) -> Command:
    """`spare` is the lesser actions that it can take without losing a standard one."""
    if it.inert or len(it.this_turn) > _LONGEST_TURN:
        return Command(END_TURN, it.id)
    standards = it.budget.count(_STANDARD)
    standard, spare = standards > 0, len(it.budget) - standards
    if _DAZED in it.conditions:
        standard, spare = standard and it.acted < 1, max(min(spare, 1 - it.acted - standards), 0)
    if spare and _PRONE in it.conditions and _MOVE in it.budget:
        return Command("stand", it.id)
    return _choose(state, it, spare, standard)


def _choose(state: State, it: Combatant, spare: int, standard: bool) -> Command:
    plans = _lesser_plans(it, spare, standard)
    has_point = not standard and it.vitals.action_points and not manoeuvres.why_no_action_point(it)
    if not (standard or plans or has_point):
        return Command(END_TURN, it.id)
    look = Outlook(state, it)
    lesser = _best(look, plans) if plans else None
    if lesser and _worth_the_action(look, lesser, spare):
        return _use(look, lesser, spare - 1)
    if standard:
        best = _best(look, it.block.repertoire.standard)
        if it.bloodied and it.master == it.id and _needs_second_wind(it, best):
            return Command(SECOND_WIND, it.id)
        if best:
            return _use(look, best, spare)
    elif has_point and look.foes and look.pressed():
        return Command(ACTION_POINT, it.id)
    return Command(END_TURN, it.id)


def _lesser_plans(it: Combatant, spare: int, standard: bool) -> list[Plan]:
    """With none to spare, a standard action may still be traded for a rescue."""
    repertoire, spent, found = it.block.repertoire, it.vitals.spent, []
    plans = repertoire.lesser
    if spare and _QUICKENED in it.conditions:
        plans = _with_quickened(it, plans)
    for plan in plans:
        move = plan.move
        if move.id in spent and spent.count(move.id) >= move.uses:
            continue
        if (move.once_in_a_turn and move.id in it.this_turn) or (plan.fleeting and not standard):
            continue
        if spare or move.cost is _FREE or (standard and plan.remedy):
            found.append(plan)
    return found


def _with_quickened(it: Combatant, plans: tuple[Plan, ...]) -> tuple[Plan, ...]:
    spells = (each for each in it.block.repertoire.standard if economy.is_quickened(it, each.move))
    return tuple(sorted((*plans, *spells), key=lambda each: -each.promise))


def _worth_the_action(look: Outlook, option: Option, spare: int) -> bool:
    """The last spare action is kept to sustain a power, which ending the turn does."""
    it, cost = look.it, option.plan.move.cost
    if cost is _FREE:
        return True
    punch = it.block.repertoire.punch
    if not spare or (cost is _MOVE and _MOVE not in it.budget):
        return option.worth > 2 * punch
    return spare > 1 or option.worth > punch or not upkeep.to_sustain(look.state.order, it.id)


def _best(look: Outlook, plans: Iterable[Plan]) -> Option | None:
    """They come in the order of their promise."""
    it, best, most = look.it, None, 0.0
    spent = it.vitals.spent
    for plan in plans:
        if plan.promise <= most:
            break
        move = plan.move
        if move.id in spent and not move.at_will and spent.count(move.id) >= move.uses:
            continue
        if (plan.remedy and not look.ailing) or (plan.reserved and not look.pressed()):
            continue
        option = (offence.appraise if move.attack else support.appraise)(look, plan, most)
        if option and not ((it.conditions or plan.fussy) and _barred(look, plan)):
            best, most = option, option.worth
    return best


def _barred(look: Outlook, plan: Plan) -> str:
    it, move = look.it, plan.move
    return aiming.why_not_use(look.state, it, move) or aiming.why_not_in_turn(it, move)


def _needs_second_wind(it: Combatant, instead: Option | None) -> bool:
    if SECOND_WIND in it.vitals.spent:
        return False
    better = support.healing(SECOND_WIND_HEALING, it) > (instead.worth if instead else 0)
    return better and not manoeuvres.why_no_second_wind(it)


def _use(look: Outlook, option: Option, spare: int) -> Command:
    """Whoever would provoke an attack by shooting steps back first."""
    it, move = look.it, option.plan.move
    provokes = look.near and move.shoots and move.attack
    if provokes and spare > 0 and _MOVE in it.budget and not modifiers.why_not_move(it):
        return Command("shift", it.id)
    return _command(look, option, USE + move.id)


def _command(look: Outlook, option: Option, key: str) -> Command:
    values = []
    for each in option.targets:
        values.append(("targets", each))
    if option.plan.move.chooses_ally:
        values.append(("ally", option.ally or support.best_ally(look, option.plan).id))
    if option.ticks:
        tick = tick_for(option.ticks[0], option.targets[0], option.plan.move.targets)
        values.append(("ticks", tick))
    return Command(key, look.it.id, tuple(values))
