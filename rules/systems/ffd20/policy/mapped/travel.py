"""Longer ways: to a foe who is more than a move off, through doors, and into the fog."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, takewhile

from rules.core.actions import Command
from rules.grid.doors import door_name, doorsteps
from rules.grid.paths import Route, routes
from rules.grid.squares import Space, Square, square_name
from rules.systems.ffd20.battle import economy
from rules.systems.ffd20.battle.mapped import doors
from rules.systems.ffd20.battle.mapped.field import range_of
from rules.systems.ffd20.battle.mapped.forms import SQUARE
from rules.systems.ffd20.battle.mapped.routes import Mover, corners, mover
from rules.systems.ffd20.battle.mapped.walking import MOVE
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.policy.mapped.survey import Survey
from rules.systems.ffd20.terms import Cost

# How much further it goes for a free square, rather than queue behind a friend.
_DETOUR = 6


def go(it: Combatant, key: str, square: Square) -> Command:
    return Command(key, it.id, ((SQUARE, square_name(square)),))


def advance(look: Survey) -> Command | None:
    """A step of the way to the nearest square from which it can attack.

    Heroes who can get at nobody search the fog. With none of it left, they follow the noise of a
    monster that they have met.
    """
    it = look.it
    if not look.can_move or economy.why_not_spend(it, Cost.MINOR):
        return None
    path = _to_foes(look, look.foes)
    if not path and look.field.in_fog(it):
        met = (each for each in look.state.order if not (each.friendly or each.hidden or each.down))
        path = _into_fog(look) or _to_foes(look, list(met))
    return _along(look, path) if len(path) > 1 else None


def _ways(going: Mover) -> Iterable[Route]:
    """As if every door were open."""
    layout = going.field.layout_with(each.at for each in going.field.map.doors)
    return routes(layout, going.it.space.at, gait=going.gait(provokes=True))


def _nearest(going: Mover, suits: Callable[[Square], bool]) -> tuple[Square, ...]:
    queue = None
    for route in _ways(going):
        if queue and (route.risk > queue.risk or route.cost > queue.cost + _DETOUR):
            break
        if suits(route.to):
            if route.to not in going.taken:
                return route.path
            queue = queue or route
    return queue.path if queue else ()


def _to_foes(look: Survey, foes: Sequence[Combatant]) -> tuple[Square, ...]:
    """For its usual attack, or if there is no way to make that, for one that reaches further."""
    it, field = look.it, look.field
    attacks = (each.move for each in it.block.repertoire.standard if each.move.attack)
    longest = max((range_of(it, each)[1] for each in attacks if each.at_will), default=1)
    for reach in sorted({look.usual_reach, max(longest, look.usual_reach)}) if foes else ():

        def suits(at: Square, reach: int = reach) -> bool:
            space = Space(*at, it.block.size)
            return any(field.within(space, each.space, reach) for each in foes)

        near = (at for each in foes for at in field.map.squares_in(each.space.around(reach)))
        places = corners(near, it.block.size)
        if path := _nearest(look.going, lambda at: at in places and suits(at)):  # noqa: B023
            return path
    return ()


def _into_fog(look: Survey) -> tuple[Square, ...]:
    """The party keeps together, by making for the edge of the fog that is nearest its leader."""
    able = (each for each in look.friends if each.hero and not each.inert)
    leader = min(able, key=lambda each: each.block.repertoire.keeps_back, default=look.it)
    lead = _to_edge(mover(look.field, leader.id))
    if lead and leader is not look.it and (path := _nearest(look.going, lead[-2].__eq__)):
        return (*path, lead[-1])
    return lead if leader is look.it else _to_edge(look.going)


def _to_edge(going: Mover) -> tuple[Square, ...]:
    """It ends one step into the unseen, so that a door in between is opened."""
    field = going.field
    layout, seen = field.layout_with(each.at for each in field.map.doors), field.board.explored
    for route in _ways(going):
        if beyond := next((it.to for it in layout.steps(route.to) if it.to not in seen), None):
            return (*route.path, beyond)
    return ()


def _along(look: Survey, path: tuple[Square, ...]) -> Command | None:
    going, it = look.going, look.it

    def is_open(step: tuple[Square, Square]) -> bool:
        return any(each.to == step[1] for each in going.layout.steps(step[0], going.size))

    clear = [end for _, end in takewhile(is_open, pairwise(path))]
    if not clear:
        return _open_door(look, path[1])
    if economy.why_not_spend(it, Cost.MOVE):
        return None
    stops = [at for at in reversed(clear[: going.speed]) if at not in going.taken]
    stops.sort(key=lambda at: look.harm_at(it, at) > 0)
    found = next((at for at in stops if isinstance(going.route(at, going.speed), Route)), None)
    return go(it, MOVE, found) if found else None


def _open_door(look: Survey, beyond: Square) -> Command | None:
    field, it = look.field, look.it
    shut = [each for each in doors.doors_beside(field, it) if each not in field.board.opened]
    ahead = it.space.moved_to(beyond).squares
    door = min(shut, key=lambda each: doorsteps(field.map)[each].isdisjoint(ahead), default=None)
    return Command(doors.DOOR, it.id, ((doors.DOOR, door_name(door)),)) if door else None
