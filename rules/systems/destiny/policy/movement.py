"""The first step or turn of the shortest way to where a foe can be attacked."""

from collections import deque
from collections.abc import Iterator

from rules.core.actions import Command
from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import taken
from rules.systems.destiny.policy.situation import Situation


def closing_in(situation: Situation, *, melee: bool, most: int) -> Command | None:
    """None if a foe is in reach already, or none can be in `most` actions."""
    it = situation.it
    goals = [foe.square for foe in situation.foes if not (melee and foe.under("aloft"))]
    occupied = taken(situation.state.combatants) - {it.square}
    if not goals or _reaches(it.square, it.facing, goals, occupied, melee):
        return None
    queue: deque[tuple[Square, int, int, Square | None]] = deque([(it.square, it.facing, 0, None)])
    seen = {(it.square, it.facing)}
    while queue:
        square, facing, actions, first = queue.popleft()
        for position in _next_positions(square, facing, occupied):
            if position not in seen:
                if _reaches(*position, goals, occupied, melee):
                    return _command(it.id, it.square, first or position[0])
                seen.add(position)
                if actions + 1 < most:
                    queue.append((*position, actions + 1, first or position[0]))
    return None


def _next_positions(
    square: Square, facing: int, occupied: set[Square]
) -> Iterator[tuple[Square, int]]:
    yield square, -facing
    for each in board.AROUND[square]:
        if each not in occupied:
            yield each, facing


def _reaches(
    square: Square, facing: int, goals: list[Square], occupied: set[Square], melee: bool
) -> bool:
    if not melee:
        return any(each.is_ahead(square, facing) for each in goals)
    paths = (board.charge(square, facing, goal) for goal in goals)
    return any(path is not None and occupied.isdisjoint(path) for path in paths)


def _command(who: str, here: Square, there: Square) -> Command:
    return Command("flip", who) if there == here else Command("step", who, (("square", there.key),))
