"""A standard, a move and a minor action, each of which can be traded downward."""

from dataclasses import replace

from rules.systems.ffd20.battle.state import INERT, Combatant
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Condition, Cost, Usage

_RANK = {cost: rank for rank, cost in enumerate(Cost)}


def _slot(combatant: Combatant, cost: Cost) -> Cost | None:
    """The cheapest action left that will do."""
    fitting = (each for each in combatant.budget if _RANK[each] >= _RANK[cost])
    return min(fitting, key=_RANK.__getitem__, default=None)


def why_not_spend(combatant: Combatant, cost: Cost) -> str:
    if combatant.inert:
        state = "unconscious" if combatant.unconscious else min(combatant.conditions & INERT)
        return f"{combatant.name} is {state} and can take no actions."
    if cost is Cost.FREE:
        return ""
    if combatant.has(Condition.DAZED) and combatant.acted >= 1:
        return f"{combatant.name} is dazed and has had one action."
    return "" if _slot(combatant, cost) else f"No {cost} action is left."


def spend(combatant: Combatant, cost: Cost) -> Combatant:
    slot = _slot(combatant, cost)
    if cost is Cost.FREE or slot is None:
        return combatant
    budget = list(combatant.budget)
    budget.remove(slot)
    return replace(combatant, budget=tuple(budget), acted=combatant.acted + 1)


def gain(combatant: Combatant, action: Cost) -> Combatant:
    """An action gained can be taken even while dazed."""
    return replace(combatant, budget=(*combatant.budget, action), acted=combatant.acted - 1)


def is_quickened(combatant: Combatant, move: Move) -> bool:
    how = move.how
    spell = how.tool == "implement" and how.usage is Usage.AT_WILL and how.action is Cost.STANDARD
    return spell and not how.on and combatant.has(Condition.QUICKENED)


def cost_of(combatant: Combatant, move: Move) -> Cost:
    return Cost.MINOR if is_quickened(combatant, move) else move.how.action
