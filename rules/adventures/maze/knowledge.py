"""A floor as the party knows it. Whatever players are shown or offered comes through here."""

import heapq
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from rules.adventures.maze.state import Survey
from rules.adventures.maze.views import Face, Sign
from rules.grid import fog
from rules.grid.floors import FACINGS, Facing, FeatureKind, Floor, Gate, ahead, between, side
from rules.grid.maps import Map
from rules.grid.segments import Segment
from rules.grid.squares import Square

Path: TypeAlias = tuple[Facing, ...]

TRICKS: tuple[FeatureKind, ...] = ("teleporter", "pit", "spinner")
# These are seen from afar, and are worth walking up to.
LURES: tuple[FeatureKind, ...] = ("chest", "key", "spring", "message")
# A route that costs this much leads through something that a careful party would go round.
RISKY = 1000
_DETOURS: dict[Sign, int] = {"pit": 40, "lair": RISKY, "place": RISKY}


class Place(NamedTuple):
    """A square that is known to start a step. One that is `barred` has turned the party back."""

    at: Square
    label: str
    barred: bool


class Route(NamedTuple):
    cost: int
    to: Square
    path: Path


def floor_of(on: Map) -> Floor:
    assert on.floor
    return on.floor


class Known:
    def __init__(
        self, on: Map, survey: Survey, keys: frozenset[str], places: tuple[Place, ...]
    ) -> None:
        self.map, self.floor, self.survey, self.keys = on, floor_of(on), survey, keys
        self.seen, self.walked = fog.unpacked(on, survey.seen), fog.unpacked(on, survey.walked)
        self.found, self.spent = frozenset(survey.found), frozenset(survey.spent)
        self.places = {each.at: each for each in places}
        self._faces: dict[Square, dict[Facing, Face]] = {}
        self._exits: dict[Square, list[tuple[int, Square, Facing]]] = {}

    @cached_property
    def searched(self) -> frozenset[Square]:
        return fog.unpacked(self.map, self.survey.searched)

    def faces(self, square: Square) -> dict[Facing, Face]:
        """From inside the square."""
        if square not in self._faces:
            self._faces[square] = {each: self._face(square, each) for each in FACINGS}
        return self._faces[square]

    def _face(self, square: Square, facing: Facing) -> Face:
        it = between(self.map, square, facing)
        if not isinstance(it, Gate):
            return it if isinstance(it, str) else "door"
        tried = it.at in self.survey.tried
        if it.kind == "secret":
            return "secret" if tried else "wall"
        if it.kind == "locked":
            return "locked" if tried and it.at not in self.survey.opened else "door"
        if it.towards != facing:
            return "wall"
        return "one-way" if tried or self.seen >= {square, ahead(square, facing)} else "door"

    def lock(self, square: Square, facing: Facing) -> Gate | None:
        """One that the party has tried, and has no key for."""
        it = between(self.map, square, facing)
        shut = isinstance(it, Gate) and self.faces(square)[facing] == "locked"
        return it if shut and isinstance(it, Gate) and it.key not in self.keys else None

    def lets_through(self, square: Square, facing: Facing) -> bool:
        """As far as the party knows."""
        face = self.faces(square)[facing]
        return face != "wall" and not (face == "locked" and self.lock(square, facing))

    def sign(self, square: Square) -> Sign:
        """What someone who looks at the square sees there, or remembers."""
        features = self.floor.on(square)
        if square in self.places:
            return "place"
        if square in (self.floor.entrance, self.floor.stairs):
            return "up" if square == self.floor.entrance else "down"
        if (square, "fight") in self.found and (square, "fight") not in self.spent:
            return "lair"
        for kind in (*TRICKS, *LURES, "dark") if features or self.found else ():
            there = (square, kind) in self.found or (kind in features and kind not in TRICKS)
            if there and not (kind in ("chest", "key", "spring") and (square, kind) in self.spent):
                return "" if kind == "fight" else kind
        return ""

    def outlet(self, square: Square) -> Square | None:
        """Where a teleporter is known to lead."""
        if (square, "teleporter") not in self.spent:
            return None
        to = self.floor.on(square)["teleporter"].to
        return to if to in self.walked else None

    def _exits_from(self, square: Square) -> list[tuple[int, Square, Facing]]:
        if square not in self._exits:
            ways = ((ahead(square, it), it) for it in FACINGS if self.lets_through(square, it))
            self._exits[square] = [
                (1 + _DETOURS.get(self.sign(to), 0) if to in self.seen else 1, to, facing)
                for to, facing in ways
            ]
        return self._exits[square]

    def routes(self, start: Square) -> Iterator[Route]:
        """The cheapest first, to the squares that it has seen and those just beyond them."""
        waiting, done = [Route(0, start, ())], set[Square]()
        while waiting:
            cost, square, path = route = heapq.heappop(waiting)
            if square in done:
                continue
            done.add(square)
            yield route
            if path and (square, "teleporter") in self.found:
                if outlet := self.outlet(square):
                    heapq.heappush(waiting, Route(cost + 1, outlet, path))
            elif not path or (square in self.seen and not self.is_barred(square)):
                for more, to, facing in self._exits_from(square):
                    if to not in done:
                        heapq.heappush(waiting, Route(cost + more, to, (*path, facing)))

    def is_barred(self, square: Square) -> bool:
        return square in self.places and self.places[square].barred

    def nearest(self, start: Square, wanted: Callable[[Square], bool]) -> Route | None:
        return next((each for each in self.routes(start) if wanted(each.to)), None)

    def is_unexplored(self, square: Square) -> bool:
        return square not in self.seen or (square not in self.walked and self.sign(square) in LURES)

    @cached_property
    def sides(self) -> dict[Segment, tuple[Face, Facing]]:
        """Of the squares that it has seen, each with the way that it was seen to face."""
        found: dict[Segment, tuple[Face, Facing]] = {}
        for square in sorted(self.seen):
            for facing, face in self.faces(square).items():
                if face != "open" and not (face == "wall" and side(square, facing) in found):
                    found[side(square, facing)] = face, facing
        return found


# These save working the same things out for each watcher of a step.
known = lru_cache(maxsize=64)(Known)


@lru_cache(maxsize=64)
def way_home(it: Known, start: Square) -> Route | None:
    entrance = it.floor.entrance
    return it.nearest(start, lambda square: square == entrance) if entrance in it.seen else None


@lru_cache(maxsize=64)
def way_onward(it: Known, start: Square) -> Route | None:
    """To the nearest thing that the party has not had a look at."""
    return it.nearest(start, lambda square: square != start and it.is_unexplored(square))
