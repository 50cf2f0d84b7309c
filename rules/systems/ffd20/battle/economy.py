"""A standard, a move and a minor action, each of which can be traded downward."""

from dataclasses import replace

from rules.systems.ffd20.battle.state import INERT, Combatant
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Condition, Cost, Usage

# The actions that will pay for each cost, the cheapest first.
_WILL_DO = {
    Cost.FREE: (),
    Cost.MINOR: (Cost.MINOR, Cost.MOVE, Cost.STANDARD),
    Cost.MOVE: (Cost.MOVE, Cost.STANDARD),
    Cost.STANDARD: (Cost.STANDARD,),
}


def _payable(it: Combatant, cost: Cost) -> list[Cost]:
    return [each for each in _WILL_DO[cost] if each in it.budget]


def why_not_spend(it: Combatant, cost: Cost) -> str:
    if it.inert:
        state = "unconscious" if it.unconscious else min(INERT.intersection(it.conditions))
        return f"{it.name} is {state} and can take no actions."
    if cost is Cost.FREE:
        return ""
    if it.acted >= 1 and it.has(Condition.DAZED):
        return f"{it.name} is dazed and has had one action."
    return "" if _payable(it, cost) else f"No {cost} action is left."


def spend(it: Combatant, cost: Cost, *done: str) -> Combatant:
    """`done` is added to what it has done in this turn."""
    budget, paid = list(it.budget), _payable(it, cost)[:1]
    for each in paid:
        budget.remove(each)
    return replace(
        it, budget=tuple(budget), acted=it.acted + len(paid), this_turn=it.this_turn + done
    )


def gain(it: Combatant, action: Cost) -> Combatant:
    """An action gained can be taken even while dazed."""
    return replace(it, budget=(*it.budget, action), acted=it.acted - 1)


def is_quickened(it: Combatant, move: Move) -> bool:
    how = move.how
    return (
        it.has(Condition.QUICKENED)
        and (how.tool, how.usage, how.action) == ("implement", Usage.AT_WILL, Cost.STANDARD)
        and not how.on
    )


def cost_of(it: Combatant, move: Move) -> Cost:
    return Cost.MINOR if is_quickened(it, move) else move.how.action
