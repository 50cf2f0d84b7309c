"""A standard, a move and a minor action, each of which can be traded downward."""

from functools import lru_cache

from rules.systems.ffd20.battle.state import INERT, Combatant, changed
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Condition, Cost, Usage

_FREE, _DAZED, _QUICKENED = Cost.FREE, Condition.DAZED, Condition.QUICKENED
_WILL_DO = {cost: tuple(Cost)[rank:] for rank, cost in enumerate(Cost)}


@lru_cache(maxsize=256)
def _without(budget: tuple[Cost, ...], cost: Cost) -> tuple[Cost, ...] | None:
    """Less the cheapest action that will do, if any will."""
    for each in _WILL_DO[cost]:
        if each in budget:
            at = budget.index(each)
            return budget[:at] + budget[at + 1 :]
    return None


def why_not_spend(combatant: Combatant, cost: Cost) -> str:
    if combatant.inert:
        state = "unconscious" if combatant.unconscious else min(combatant.conditions & INERT)
        return f"{combatant.name} is {state} and can take no actions."
    if cost is _FREE:
        return ""
    if _DAZED in combatant.conditions and combatant.acted >= 1:
        return f"{combatant.name} is dazed and has had one action."
    if cost in combatant.budget or _without(combatant.budget, cost) is not None:
        return ""
    return f"No {cost} action is left."


def after(combatant: Combatant, cost: Cost) -> tuple[tuple[Cost, ...], int]:
    """The actions left and the count of those taken, once this is spent."""
    left = None if cost is _FREE else _without(combatant.budget, cost)
    return (combatant.budget, combatant.acted) if left is None else (left, combatant.acted + 1)


def spend(combatant: Combatant, cost: Cost) -> Combatant:
    budget, acted = after(combatant, cost)
    return changed(combatant, budget=budget, acted=acted)


def gain(combatant: Combatant, action: Cost) -> Combatant:
    """An action gained can be taken even while dazed."""
    return changed(combatant, budget=(*combatant.budget, action), acted=combatant.acted - 1)


def is_quickened(combatant: Combatant, move: Move) -> bool:
    if _QUICKENED not in combatant.conditions:
        return False
    how = move.how
    spell = how.tool == "implement" and how.usage is Usage.AT_WILL and how.action is Cost.STANDARD
    return spell and not how.on


def cost_of(combatant: Combatant, move: Move) -> Cost:
    quickened = _QUICKENED in combatant.conditions and is_quickened(combatant, move)
    return Cost.MINOR if quickened else move.cost
