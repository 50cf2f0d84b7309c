"""One combatant's next command: lesser actions, then the standard one, then an action point."""

from collections.abc import Iterable, Sequence

from rules.shapes.actions import Command
from rules.systems.ffd20.battle import economy, manoeuvres, modifiers, offers, openings, turns
from rules.systems.ffd20.battle.deeds import SECOND_WIND_HEALING
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant, State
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
        if offers.why_not_use(state, it, chance.move):
            continue
        look, plan = Outlook(state, it), it.block.repertoire.by_id[chance.move.id]
        option = (offence if chance.move.attack else support).appraise(look, plan, chance)
        if option and option.worth > most and (look.pressed or not plan.reserved):
            command, most = _command(look, option, chance.key), option.worth
    return command


def act(state: State, it: Combatant) -> Command:
    if it.inert or len(it.this_turn) > _LONGEST_TURN:
        return Command(END_TURN, it.id)
    standard = _STANDARD in it.budget and not (_DAZED in it.conditions and it.acted >= 1)
    spare = _spare_actions(it)
    if spare and _PRONE in it.conditions and _can_move(it):
        return Command("stand", it.id)
    return _choose(state, it, spare, standard)


def _spare_actions(it: Combatant) -> int:
    """The lesser actions that it can take without losing a standard one."""
    standards = it.budget.count(_STANDARD)
    spare = len(it.budget) - standards
    return max(min(spare, 1 - it.acted - standards), 0) if _DAZED in it.conditions else spare


def _can_move(it: Combatant) -> bool:
    return _MOVE in it.budget


def _choose(state: State, it: Combatant, spare: int, standard: bool) -> Command:
    plans = _lesser_plans(it, spare, standard)
    if not (standard or plans or it.vitals.action_points):
        return Command(END_TURN, it.id)
    look = Outlook(state, it)
    lesser = _best(look, plans) if plans else None
    if lesser and _worth_the_action(look, lesser, spare):
        return _use(look, lesser, spare - 1)
    if standard:
        best = _best(look, it.block.repertoire.standard)
        if _needs_second_wind(state, it, best):
            return Command(SECOND_WIND, it.id)
        if best:
            return _use(look, best, spare)
    elif look.foes and look.pressed and not manoeuvres.why_no_action_point(it):
        return Command(ACTION_POINT, it.id)
    return Command(END_TURN, it.id)


def _lesser_plans(it: Combatant, spare: int, standard: bool) -> Sequence[Plan]:
    """With none to spare, a standard action may still be traded for a rescue."""
    repertoire = it.block.repertoire
    plans = repertoire.lesser
    if spare and _QUICKENED in it.conditions:
        plans += tuple(each for each in repertoire.standard if economy.is_quickened(it, each.move))
    if not standard and plans:
        plans = tuple([each for each in plans if not each.fleeting])
    if spare or not plans:
        return plans
    return [each for each in plans if each.move.how.action is _FREE or (standard and each.remedy)]


def _worth_the_action(look: Outlook, option: Option, spare: int) -> bool:
    """The last spare action is kept to sustain a power, which ending the turn does."""
    it, cost = look.it, option.plan.move.how.action
    if cost is _FREE:
        return True
    punch = it.block.repertoire.punch
    if not spare or (cost is _MOVE and not _can_move(it)):
        return option.worth > 2 * punch
    return spare > 1 or option.worth > punch or not turns.to_sustain(look.state.order, it.id)


def _best(look: Outlook, plans: Iterable[Plan]) -> Option | None:
    it, best, most = look.it, None, 0.0
    spent = it.vitals.spent
    for plan in plans:
        move = plan.move
        if plan.promise <= most or (plan.limited and spent.count(move.id) >= move.how.uses):
            continue
        if (plan.remedy and not look.ailing) or (plan.reserved and not look.pressed):
            continue
        if move.once_in_a_turn and move.id in it.this_turn:
            continue
        option = (offence if move.attack else support).appraise(look, plan)
        if option and option.worth > most and not _barred(look, plan):
            best, most = option, option.worth
    return best


def _barred(look: Outlook, plan: Plan) -> str:
    it, move = look.it, plan.move
    return offers.why_not_use(look.state, it, move) or offers.why_not_in_turn(it, move)


def _needs_second_wind(state: State, it: Combatant, instead: Option | None) -> bool:
    if not (it.hero and it.vitals.bloodied) or SECOND_WIND in it.vitals.spent:
        return False
    if support.healing(SECOND_WIND_HEALING, it) <= (instead.worth if instead else 0):
        return False
    offer = manoeuvres.offer(state, it, SECOND_WIND)
    return bool(offer and not offer.closed)


def _use(look: Outlook, option: Option, spare: int) -> Command:
    """Whoever would provoke an attack by shooting steps back first."""
    it, move = look.it, option.plan.move
    provokes = move.attack and move.how.shoots and look.near
    if provokes and spare > 0 and _can_move(it) and not modifiers.why_not_move(it):
        return Command("shift", it.id)
    return _command(look, option, openings.USE + move.id)


def _command(look: Outlook, option: Option, key: str) -> Command:
    values = [("targets", each) for each in option.targets]
    if option.plan.move.chooses_ally:
        values.append(("ally", option.ally or support.best_ally(look, option.plan).id))
    if option.ticks:
        values.append(("ticks", option.ticks[0]))
    return Command(key, look.it.id, tuple(values))
