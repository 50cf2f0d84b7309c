"""One combatant's next command: lesser actions, then the standard one, then an action point."""

from collections.abc import Iterable

from rules.core.actions import Command
from rules.grid.squares import square_name
from rules.systems.ffd20.battle import aiming, economy, manoeuvres, openings, upkeep
from rules.systems.ffd20.battle.commands import SECOND_WIND_HEALING
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN, ROW
from rules.systems.ffd20.battle.mapped.forms import SQUARE
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.positions import Mapless, tick_for
from rules.systems.ffd20.battle.repertoire import Tactic
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import USE
from rules.systems.ffd20.policy import offence, support
from rules.systems.ffd20.policy.mapped import aims, placing, travel
from rules.systems.ffd20.policy.mapped.footwork import CHARGE, Footwork
from rules.systems.ffd20.policy.outlook import Option, Outlook
from rules.systems.ffd20.terms import Condition, Cost
from rules.systems.ffd20.vitals import SECOND_WIND

# More than any sensible turn takes. Powers that grant each other actions stop here.
_LONGEST_TURN = 12


def _outlook(state: State, it: Combatant) -> Outlook:
    return Footwork(state, it) if state.board else Outlook(state, it)


def react(state: State, it: Combatant) -> Command | None:
    """The best thing to do out of turn, if any is worth its price."""
    look, command, most = _outlook(state, it), None, 0.0
    for chance in openings.chances(it):
        option = _appraise(look, it.block.repertoire.by_id[chance.move.id], chance)
        if option and option.worth > most:
            command, most = _command(look, option, chance.key), option.worth
    return command or (placing.granted(look) if isinstance(look, Footwork) else None)


def act(state: State, it: Combatant) -> Command:
    """`spare` is the lesser actions that it can take without losing a standard one."""
    if it.inert or len(it.this_turn) > _LONGEST_TURN:
        return Command(END_TURN, it.id)
    standards = it.budget.count(Cost.STANDARD)
    standard, spare = standards > 0, len(it.budget) - standards
    if it.has(Condition.DAZED):
        standard, spare = standard and it.acted < 1, max(min(spare, 1 - it.acted - standards), 0)
    if spare and it.has(Condition.PRONE) and Cost.MOVE in it.budget:
        return Command("stand", it.id)
    return _choose(_outlook(state, it), spare, standard) or Command(END_TURN, it.id)


def _choose(look: Outlook, spare: int, standard: bool) -> Command | None:
    it = look.it
    lesser = _best(look, _lesser_tactics(it, spare, standard))
    worthwhile = lesser and _worth_the_action(look, lesser, spare - _moves_first(lesser))
    if lesser and worthwhile and _fits_the_turn(look, lesser, spare):
        return _use(look, lesser, spare - 1)
    if not standard:
        if _spends_action_point(look):
            return Command(ACTION_POINT, it.id)
        return placing.afterwards(look) if isinstance(look, Footwork) else _fall_back(look)
    best = _best(look, it.block.repertoire.standard)
    if it.hero and _needs_second_wind(it, best):
        return Command(SECOND_WIND, it.id)
    if isinstance(look, Footwork) and _closes_in(look, best) and (step := travel.advance(look)):
        return step
    return _use(look, best, spare) if best else None


def _fall_back(look: Outlook) -> Command | None:
    """Without a map, a hero who shoots returns to the back row if anyone else is in front."""
    it = look.it
    astray = it.hero and not it.behind and it.block.repertoire.keeps_back and look.can_move
    spare = astray and {Cost.MOVE, Cost.MINOR} <= set(it.budget) and not it.has(Condition.DAZED)
    return Command(ROW, it.id) if spare and Mapless(look.state.order).front_row(it) else None


def _moves_first(option: Option) -> bool:
    return bool(option.stand and option.stand.manner not in ("", CHARGE))


def _fits_the_turn(look: Outlook, lesser: Option, spare: int) -> bool:
    """On a map, it must leave the move that the main attack needs, and a boon must have a use.

    A leap into the air takes the place of that move.
    """
    if not look.state.board:
        return True
    tactic, it = lesser.tactic, look.it
    cost = economy.cost_of(it, tactic.move)
    takes_move = cost is Cost.MOVE or (
        cost is not Cost.FREE and spare < 2 and Cost.MOVE in it.budget
    )
    if tactic.remedy or not (takes_move or tactic.fleeting) or Cost.STANDARD not in it.budget:
        return True
    main = _best(look, it.block.repertoire.standard)
    leaps = any(
        e.do == "condition" and e.condition is Condition.AIRBORNE for e in tactic.move.how.effect
    )
    return main is not None and (leaps or not (takes_move and _moves_first(main)))


def _spends_action_point(look: Outlook) -> bool:
    it = look.it
    if manoeuvres.why_no_action_point(it) or not (look.foes and look.pressed):
        return False
    if not look.state.board:
        return True
    again = Footwork(look.state, economy.gain(it, Cost.STANDARD), rooted=True)
    return _best(again, it.block.repertoire.standard) is not None


def _closes_in(look: Footwork, best: Option | None) -> bool:
    """A fighter walks up before it throws anything, since it may then be able to charge."""
    if not best:
        return True
    throws = best.tactic.move.how.shoots and best.tactic.move.at_will and best.tactic.move.hostile
    free = Cost.MOVE in look.it.budget and not (look.near or look.it.has(Condition.DAZED))
    return throws and free and not look.shooter


def _lesser_tactics(it: Combatant, spare: int, standard: bool) -> list[Tactic]:
    """With none to spare, a standard action may still be traded for a rescue."""
    repertoire = it.block.repertoire
    tactics = list(repertoire.lesser)
    if spare and it.has(Condition.QUICKENED):
        tactics += (each for each in repertoire.standard if economy.is_quickened(it, each.move))
        tactics.sort(key=lambda each: -each.promise)
    return [
        each
        for each in tactics
        if (standard or not each.fleeting)
        and (spare or (standard and each.remedy) or each.move.how.action is Cost.FREE)
    ]


def _worth_the_action(look: Outlook, option: Option, spare: int) -> bool:
    """The last spare action is kept to sustain a power, which ending the turn does."""
    it, cost = look.it, option.tactic.move.how.action
    if cost is Cost.FREE:
        return True
    usual = it.block.repertoire.usual_turn
    if spare <= 0 or (cost is Cost.MOVE and Cost.MOVE not in it.budget):
        return option.worth > 2 * usual
    return spare > 1 or option.worth > usual or not upkeep.to_sustain(look.state.order, it.id)


def _best(look: Outlook, tactics: Iterable[Tactic]) -> Option | None:
    """They come in the order of their promise. A remedy is only for someone who is ailing."""
    best, most = None, 0.0
    for tactic in tactics:
        if tactic.promise <= most:
            break
        if tactic.remedy and not look.ailing:
            continue
        option = _appraise(look, tactic, Chance(USE + tactic.move.id, tactic.move))
        if option and option.worth > most:
            best, most = option, option.worth
    return best


def _appraise(look: Outlook, tactic: Tactic, chance: Chance) -> Option | None:
    if (tactic.reserved and not look.pressed) or aiming.why_closed(look.state, look.it, chance):
        return None
    if isinstance(look, Footwork):
        return aims.appraise(look, tactic, chance)
    appraise = offence.appraise if tactic.move.attack else support.appraise
    return appraise(look, tactic, chance)


def _needs_second_wind(it: Combatant, instead: Option | None) -> bool:
    better = support.healing(SECOND_WIND_HEALING, it) > (instead.worth if instead else 0)
    return better and not manoeuvres.why_no_second_wind(it)


def _use(look: Outlook, option: Option, spare: int) -> Command:
    """Whoever would provoke an attack by shooting steps back first."""
    it, move = look.it, option.tactic.move
    if option.stand and _moves_first(option):
        return travel.go(it, option.stand.manner, option.stand.it.space.at)
    provokes = move.how.shoots and move.attack and look.near and not look.state.board
    if provokes and spare > 0 and Cost.MOVE in it.budget and look.can_move:
        return Command("shift", it.id)
    return _command(look, option, USE + move.id)


def _command(look: Outlook, option: Option, key: str) -> Command:
    move, values = option.tactic.move, [("targets", each) for each in option.targets]
    if option.stand and option.stand.manner == CHARGE:
        values = [("targets", f"{CHARGE}:{option.stand.foe}")]
    if option.square:
        values.append((SQUARE, square_name(option.square)))
    if move.chooses_ally:
        values.append(("ally", option.ally or support.best_ally(look, option.tactic).id))
    values += [("ticks", tick_for(it, option.targets[0], move.how.targets)) for it in option.ticks]
    return Command(key, look.it.id, tuple(values))
