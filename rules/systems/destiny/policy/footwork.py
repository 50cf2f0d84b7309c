"""The first step or turn of the shortest way to where a foe can be attacked."""

from collections import deque

from rules.shapes.actions import Command
from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import taken
from rules.systems.destiny.policy.scene import Scene


def closing_in(scene: Scene, *, melee: bool, most: int) -> Command | None:
    """None if a foe is in reach already, or none can be in `most` actions."""
    it = scene.it
    goals = [foe.square for _, _, foe, _ in scene.foes if not (melee and foe.under("aloft"))]
    occupied = taken(scene.everyone) - {it.square}
    queue: deque[tuple[Square, int, int, Square | None]] = deque([(it.square, it.facing, 0, None)])
    seen = {(it.square, it.facing)}
    while queue and goals:
        square, facing, actions, first = queue.popleft()
        if _reaches(square, facing, goals, occupied, melee):
            return _command(it.id, it.square, first) if first else None
        steps = [(each, facing) for each in board.AROUND[square] if each not in occupied]
        for post in ((square, -facing), *steps) if actions < most else ():
            if post not in seen:
                seen.add(post)
                queue.append((*post, actions + 1, first or post[0]))
    return None


def _reaches(
    square: Square, facing: int, goals: list[Square], occupied: set[Square], melee: bool
) -> bool:
    if not melee:
        return any(each.is_ahead(square, facing) for each in goals)
    for goal in goals:
        path = board.charge(square, facing, goal)
        if path is not None and occupied.isdisjoint(path):
            return True
    return False


def _command(who: str, here: Square, there: Square) -> Command:
    return Command("flip", who) if there == here else Command("step", who, (("square", there.key),))
