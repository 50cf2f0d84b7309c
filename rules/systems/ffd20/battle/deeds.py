"""Carries out what a combatant does on its turn."""

from dataclasses import replace

from rules.shapes.actions import Command, Refusal
from rules.shapes.words import as_line
from rules.systems.ffd20.battle import economy, effects, offers, roster, turns
from rules.systems.ffd20.battle.attacks import Use
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Heal, Modify
from rules.systems.ffd20.terms import Condition, Cost, Until, Usage
from rules.systems.ffd20.vitals import SECOND_WIND

_SECOND_WIND = (
    Heal(do="heal", surge="spend"),
    Modify(do="modifier", stat="defenses", amount=2, until=Until.TARGET_START, untyped=True),
)


def _move_of(it: Combatant, command: Command) -> Move | None:
    return next((each for each in it.block.moves if offers.USE + each.id == command.action), None)


def refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    if command.action == "initiative":
        late = state.round or it.initiative is not None
        return Refusal(f"{it.name} has an initiative already.") if late else None
    if not state.acting(it):
        return Refusal(f"It is not {it.name}'s turn.")
    if move := _move_of(it, command):
        if "charge" in command.many("ticks") and len(command.many("targets")) > 1:
            return Refusal("A charge has one target.")
        action = offers.offer(state, it, move, command.by, command)
    elif found := [each for each in offers.plain_offers(state, it) if each.key == command.action]:
        action = found[0]
    else:
        return Refusal(economy.why_not_spend(it, Cost.FREE) or f"{it.name} cannot do that.")
    if action.key == "improvise" and not as_line(command.one("what")):
        return Refusal(f"Say what {it.name} does.")
    return action.refusal(command)


def perform(fight: Fight, who: str, command: Command) -> None:
    it = fight[who]
    if move := _move_of(it, command):
        _use(fight, who, move, command)
    elif command.action == "initiative":
        turns.roll_initiative(fight, who)
    elif command.action == "end-turn":
        turns.end_turn(fight, who)
    elif command.action == SECOND_WIND:
        _second_wind(fight, it)
    elif command.action == offers.ACTION_POINT:
        _action_point(fight, it)
    elif command.action == "improvise":
        cost = Cost(command.one("cost"))
        fight.put(economy.spend(it, cost))
        fight.say(who, f"takes a {cost} action: “{as_line(command.one('what'))}”", "act")
    else:
        fight.put(economy.spend(it, Cost.MOVE))
        fight.drop_effects(who, lambda each: each.is_(Condition.PRONE))
        fight.say(who, "stands up" if command.action == "stand" else "moves", "quiet")


def _second_wind(fight: Fight, it: Combatant) -> None:
    fight.put(replace(economy.spend(it, Cost.STANDARD), vitals=it.vitals.spending(SECOND_WIND)))
    fight.say(it.id, "takes a second wind", "act")
    effects.apply_all(fight, _SECOND_WIND, Cause("Second wind", it.id))
    effects.react(fight, it.id, "second-wind")


def _action_point(fight: Fight, it: Combatant) -> None:
    vitals = replace(it.vitals, action_points=it.vitals.action_points - 1)
    paid = replace(it, vitals=vitals, this_battle=(*it.this_battle, offers.ACTION_POINT))
    fight.put(economy.gain(paid, Cost.STANDARD))
    fight.say(it.id, "spends an action point for another standard action", "act")
    effects.react(fight, it.id, "action-point")


def _use(fight: Fight, who: str, move: Move, command: Command) -> None:
    """Using a power, or being touched by one, brings a monster out of hiding."""
    how = move.how
    aimed = command.many("targets") if how.targets else ()
    ally = command.one("ally") if any(each.to == "ally" for each in how.effects) else ""
    ids = {each: roster.reveal(fight, each) for each in dict.fromkeys((who, *aimed, ally)) if each}
    it = fight[ids[who]]
    vitals = it.vitals if how.usage is Usage.AT_WILL else it.vitals.spending(move.id)
    paid = economy.spend(it, economy.cost_of(it, move))
    fight.put(replace(paid, vitals=vitals, this_turn=(*it.this_turn, move.id)))
    if economy.is_quickened(it, move):
        fight.drop_effects(it.id, lambda each: each.is_(Condition.QUICKENED))
    cause = Cause(move.name, it.id, ally=ids.get(ally, ""), stance=how.stance)
    ticks = command.many("ticks") if how.attack else ()
    Use(fight, move, cause, tuple(ids[each] for each in aimed), ticks).play()
