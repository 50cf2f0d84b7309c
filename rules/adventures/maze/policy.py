"""How a sensible party plays a maze, by nothing but what it knows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from rules.adventures import goods
from rules.adventures.maze import attempts, chests, commands, deeds, knacks, stairs, walking
from rules.adventures.maze.here import Here, map_of, reserves, strength
from rules.adventures.maze.knowledge import Route, floor_of, way_onward
from rules.adventures.maze.state import Chore, Stand, floor_key
from rules.adventures.moment import Moment
from rules.adventures.schema.parts import MazeSpot, Way
from rules.adventures.schema.steps import Lodging, Shop
from rules.core.actions import Command, Viewer
from rules.core.delving import Knack
from rules.grid.floors import FACINGS, Facing, ahead, turned
from rules.grid.squares import Square, square_name

_Plan: TypeAlias = Callable[[Here], Command | None]

# Of a hundred: the strength below which it turns for home, escapes, or faces no boss.
_SPENT, _DESPERATE, _FRESH = 60, 35, 80
# It camps when home is so many steps away and the risk is no higher.
_FAR, _SAFE = 40, 30
# It tries a place that turns it back so many times before it looks for another way.
_TRIES = 3
# The commands within which it has come straight from the city.
_STRAIGHT = 30
_GIVE_UP = Command("end", values=(("result", "bad"),))


def suggest(here: Here) -> Command:
    """As one of the party's players would send it."""
    at = here.at
    if at.state.maze_chest and not here.delve.meeting:
        return chests.suggest(at)
    command = _forced(here) or _care(here) or _work(here)
    if command.by.heroes or command is _GIVE_UP:
        return command
    return replace(command, by=Viewer(heroes=frozenset({here.leader or at.party.members[0]})))


def _chance(here: Here, task: Chore) -> float:
    hero = attempts.best(here.at, here.at.standing, task)
    return float(attempts.attempt(here.at, hero, task, here.depth).chance or 0)


def _knack(here: Here, knack: Knack) -> Command | None:
    for key, hero, it in knacks.useful(here):
        if it.knack == knack and not it.why_not:
            return Command(key, by=Viewer(heroes=frozenset({hero, here.leader or hero})))
    return None


def _is_spent(here: Here) -> bool:
    """Going home is no use for what the city could not mend."""
    outset, left = here.delve.outset, strength(here.at)
    return len(here.at.standing) < outset.standing or left < _SPENT * outset.strength // 100


def _forced(here: Here) -> Command | None:
    if meeting := here.delve.meeting:
        wary = meeting.surprise != "party" and not meeting.lair and _is_spent(here)
        return Command(commands.SNEAK if wary and _chance(here, "sneak") > 0.4 else commands.FIGHT)
    if here.delve.falling:
        return Command(commands.DODGE)
    if here.stand.lost:
        roll = commands.ORIENT if _chance(here, "orient") else commands.RESCUE
        return _knack(here, "locate") or Command(roll)
    return None


def _care(here: Here) -> Command | None:
    at, home = here.at, here.home
    if here.unspent("spring") and next(iter(reserves(at).values())) < _FRESH:
        return Command(commands.DRINK)
    if not _is_spent(here):
        return None
    city, whole = at.adventure.city_of(here.step), len(at.standing) >= here.delve.outset.standing
    far = not (city and home) or len(home.path if home else ()) > _FAR
    if far and city and (not home or strength(at) < _DESPERATE) and (it := _knack(here, "escape")):
        return it
    worth_it = deeds.camp_risk(here) <= (_SAFE if city and home else 2 * _SAFE)
    if far and worth_it and (whole or not city) and strength(at) < _SPENT:
        return Command(commands.CAMP)
    return _go_home(here)


def _go_home(here: Here) -> Command | None:
    if not (here.home and here.at.adventure.city_of(here.step)):
        return None
    if here.home.path:
        return Command(commands.HOME)
    if stairs.is_top(here):
        return Command(commands.STAIRS) if stairs.leads_up(here) else None
    return Command(commands.CITY)


def _walk(route: Route | None) -> Command | None:
    return route and Command(commands.WALK, values=(("to", square_name(route.to)),))


def _walk_to(here: Here, wanted: Callable[[Square], bool]) -> Command | None:
    return _walk(here.known.nearest(here.square, lambda it: it != here.square and wanted(it)))


def _explore(here: Here) -> Command | None:
    if not walking.way_to_explore(here):
        return None
    plenty = not here.has("light") and min(reserves(here.at).values()) >= _FRESH
    return (_knack(here, "light") if plenty else None) or Command(commands.EXPLORE)


def _open_locks(here: Here) -> Command | None:
    def locks(square: Square) -> Iterator[Facing]:
        for facing in FACINGS if square in here.known.seen else ():
            if (lock := here.known.lock(square, facing)) and not lock.key:
                yield facing

    ways: tuple[Chore, ...] = ("pick", "force")
    task = max(ways, key=lambda it: _chance(here, it))
    if not _chance(here, task):
        return None
    if deeds.lock_ahead(here):
        return (_knack(here, "unlock") if _chance(here, task) < 0.5 else None) or Command(task)
    if facing := next(locks(here.square), None):
        right = turned(here.stand.facing, 1) == facing
        return Command(commands.RIGHT if right else commands.LEFT)
    return _walk_to(here, lambda it: _is_ground(here, it) and any(locks(it)))


def _is_ground(here: Here, square: Square) -> bool:
    """Whether the party can stay on it."""
    known = here.known
    fit = (square, "teleporter") not in known.found and not known.is_barred(square)
    return fit and square in known.seen


def _visit(here: Here, wanted: Callable[[MazeSpot, int], bool]) -> Command | None:
    """The place that it has been to least. It rests first for one that bars the way."""
    at, known = here.at, here.known
    for _, spot, squares in sorted(here.live, key=lambda it: at.state.visits.get(it[1].to, 0)):
        goals = squares & known.places.keys() & known.seen
        dear = spot.has_price and goods.why_not_afford(at, spot.takes)
        if dear or here.square in squares or not wanted(spot, at.state.visits.get(spot.to, 0)):
            continue
        if command := _walk_to(here, goals.__contains__):
            return (_go_home(here) if spot.bars and _needs_a_rest(here) else None) or command
    return None


def _needs_a_rest(here: Here) -> bool:
    """Not if it has come straight from the city, as the walk is bound to wear it a little."""
    outset = here.delve.outset
    wandered = here.delve.steps - outset.steps > _STRAIGHT
    return wandered and strength(here.at) < _FRESH * outset.strength // 100


def _new_places(here: Here) -> Command | None:
    returning = here.at.adventure.leading_to({here.step.id})
    return _visit(here, lambda it, visits: it.to in returning and not (it.again and visits))


def _venture(here: Here) -> Command | None:
    """Through lairs and places, and into teleporters."""
    known = here.known
    return _walk(way_onward(known, here.square)) or _walk_to(
        here, lambda it: known.sign(it) == "lair" or _is_unridden(here, it)
    )


def _is_unridden(here: Here, square: Square) -> bool:
    thing = (square, "teleporter")
    return thing in here.known.found and thing not in here.known.spent


def _go_down(here: Here) -> Command | None:
    """To a floor that it has not been on."""
    stairway = here.floor.stairs
    if not stairway or not _is_ground(here, stairway) or not stairs.leads_down(here):
        return None
    if any(depth == here.depth + 1 for _, depth in stairs.reached(here.at)):
        return None
    return Command(commands.STAIRS) if here.square == stairway else _walk_to(here, stairway.__eq__)


def _hurry_down(here: Here) -> Command | None:
    """A generated floor has no story to miss."""
    return _go_down(here) if here.generated and here.at.party.level > here.depth else None


def _try_again(here: Here) -> Command | None:
    return _visit(here, lambda it, visits: (it.bars and bool(visits % _TRIES)) or not visits)


def _sweep(here: Here) -> Command | None:
    return _walk_to(here, lambda it: it not in here.known.walked and _is_ground(here, it))


def _search(here: Here) -> Command | None:
    """Where a wall has blank chart behind it, and first at dead ends and by writing."""
    known = here.known

    def promise(square: Square) -> int:
        walls = [facing for facing, face in known.faces(square).items() if face == "wall"]
        behind = [ahead(square, it, steps) for it in walls for steps in (1, 2)]
        blank = [it in here.map.ground and it not in known.seen for it in behind]
        hinted = len(walls) == 3 or known.sign(square) == "message"
        return 4 * sum(blank) + 20 * hinted if any(blank[::2]) else 0

    routes = (it for it in known.routes(here.square) if _is_ground(here, it.to))
    worth = [it for it in routes if it.to not in known.searched and promise(it.to)]
    if not worth or not _chance(here, "search"):
        return None
    best = min(worth, key=lambda it: it.cost - promise(it.to))
    return _walk(best) if best.path else Command(commands.SEARCH)


def _revisit(here: Here) -> Command | None:
    """Once it has been back to the city, where something may have changed."""
    return _visit(here, lambda it, _: it.to not in here.delve.errands)


_PROMISING: tuple[_Plan, ...] = (
    _hurry_down, _explore, _open_locks, _new_places, _venture, _go_down, _try_again,
)  # fmt: skip
_THOROUGH: tuple[_Plan, ...] = (_sweep, _search)


def _first(here: Here, plans: Sequence[_Plan]) -> Command | None:
    return next(filter(None, (plan(here) for plan in plans)), None)


def _anywhere(here: Here, plans: Sequence[_Plan]) -> Command | None:
    """On this floor, or else by way of the stairs on the deepest other that has work."""
    at, own = here.at, _first(here, plans)
    if not here.home or (own and here.home.path):
        return own
    for step, depth in reversed(stairs.reached(at)):
        if depth == here.depth and own:
            return own
        on = map_of(at, step, depth)
        assert on
        entrance = floor_of(on).entrance
        there = Here(at, step, Stand(depth, entrance, "north", entrance))
        if depth == here.depth or not _first(there, plans):
            continue
        if depth < here.depth or here.home.path:
            return Command(commands.HOME) if here.home.path else _go_home(here)
        return Command(commands.DESCEND, values=(("floor", floor_key(step.id, depth)),))
    return own


def _work(here: Here) -> Command:
    news = len(here.at.marks) != here.delve.outset.marks
    command = (
        _anywhere(here, _PROMISING)
        or (_go_home(here) if news else None)
        or _anywhere(here, _THOROUGH)
        or _anywhere(here, (_revisit,))
        or _go_home(here)
    )
    if command or not here.home:
        return command or Command(commands.RESCUE)
    if here.home.path or stairs.leads_up(here):
        return Command(commands.HOME if here.home.path else commands.STAIRS)
    return _GIVE_UP


def errands(at: Moment, ways: Sequence[Way]) -> Sequence[Way]:
    """In the city it goes once to the temple, the shops and the inn, and once to the rest."""
    delve, steps = at.state.delve, at.adventure.step
    if not delve or at.step.id not in at.adventure.cities:
        return ways
    been = set(delve.errands) - at.adventure.mazes.keys()
    fresh = [each for each in ways if each.to not in been]

    def turn(way: Way) -> int:
        step = steps[way.to]
        return 1 if isinstance(step, Shop) else 2 * (getattr(step, "place", "") != "temple")

    services = [each for each in fresh if isinstance(steps[each.to], Shop | Lodging)]
    return [min(services, key=turn)] if services else fresh or ways
