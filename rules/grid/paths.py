"""Where a creature can get to, and by which way."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from rules.grid.layout import Layout, Step
from rules.grid.marks import Ground
from rules.grid.squares import Space, Square, crow_flies, distance, offset


class Route(NamedTuple):
    """A way to the square `to`, as its last step and the route `before` that."""

    to: Square
    cost: int = 0
    risk: int = 0
    before: Route | None = None

    @property
    def path(self) -> tuple[Square, ...]:
        """From the square where it starts."""
        squares, route = [self.to], self
        while route.before:
            route = route.before
            squares.append(route.to)
        return tuple(reversed(squares))


@dataclass(frozen=True, slots=True)
class Gait:
    """How a creature gets about. Its place is always given by its top left square.

    `allows` has the last word on a step from a square, and `risk` says how much it is to be
    avoided. `rough` squares are difficult whatever their ground.
    """

    size: int = 1
    flies: bool = False
    allows: Callable[[Square, Step], bool] = lambda start, step: True
    risk: Callable[[Square, Step], int] = lambda start, step: 0
    rough: Container[Square] = ()


ON_FOOT = Gait()


def routes(
    layout: Layout, start: Square, most: float = inf, gait: Gait = ON_FOOT
) -> Iterator[Route]:
    """To each square that can be reached for `most`: the safest way, and of those the cheapest.

    They come in that order too, so a search may stop at the first that suits it. Nobody walks
    into a pit.
    """
    cheapest: dict[Square, int] = {}
    # The last way to each square that was worth waiting for: its risk, cost and diagonals.
    offered = {start: (0, 0, 0)}
    order, flies, rough = count(), gait.flies, gait.rough
    waiting = [(0, 0, 0, next(order), Route(start))]
    while waiting:
        risk, cost, diagonals, _, route = heappop(waiting)
        here = route.to
        if cost >= cheapest.get(here, inf):
            continue
        if here not in cheapest:
            yield route
        # A riskier way is still followed if it is cheaper, since it may get further.
        cheapest[here] = cost
        falls = not flies and layout.ground[here] is not Ground.PIT
        for step in layout.steps(here, gait.size) if cost < most else ():
            to, on_foot, ground, diagonal = step
            total = cost + (1 if flies else 2 if on_foot == 1 and to in rough else on_foot)
            if total > most or (falls and ground is Ground.PIT):
                continue
            turns, rival = diagonals + diagonal, offered.get(to)
            if rival and rival[0] <= risk and rival[1:] <= (total, turns):
                continue
            if gait.allows(here, step):
                onward = Route(to, total, risk + gait.risk(here, step), route)
                offered[to] = onward.risk, total, turns
                heappush(waiting, (onward.risk, total, turns, next(order), onward))


def route_to(layout: Layout, start: Square, end: Square, gait: Gait = ON_FOOT) -> Route | None:
    return next((each for each in routes(layout, start, gait=gait) if each.to == end), None)


def straight_line(start: Space, source: Space, squares: int, *, away: bool) -> list[Square]:
    """The squares directly away from `source`, or up to it, whatever is in the way."""
    across, down = offset(source, start) if away else offset(start, source)
    longest = max(abs(across), abs(down))
    if not away:
        squares = min(squares, distance(start, source) - 1)
    return [
        (start.x + _share(across, step, longest), start.y + _share(down, step, longest))
        for step in range(1, squares + 1 if longest else 0)
    ]


def _share(whole: int, part: int, of: int) -> int:
    """Rounded alike in every direction."""
    size = (2 * abs(whole) * part + of) // (2 * of)
    return size if whole > 0 else -size


def nearest_room(layout: Layout, space: Space, free: Callable[[Space], bool]) -> Square | None:
    """The nearest place where it fits and is `free`: one that can be walked to, if there is any."""

    def suits(square: Square) -> bool:
        there = space.moved_to(square)
        return layout.fits(there) and free(there)

    walked = routes(layout, space.at) if layout.is_open(space.at) else ()
    if found := next((each.to for each in walked if suits(each.to)), None):
        return found
    by_air = sorted(layout.ground, key=lambda each: crow_flies(space, space.moved_to(each)))
    return next(filter(suits, by_air), None)
