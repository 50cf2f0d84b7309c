"""Where a combatant can go, as far as its side knows. Forms, commands and the policy ask here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import inf

from rules.core.combat.map_view import Destination
from rules.core.words import counted
from rules.grid.layout import Step
from rules.grid.marks import Ground
from rules.grid.paths import Gait, Route, routes
from rules.grid.squares import Space, Square, distance, square_name
from rules.grid.vision import seen_by
from rules.systems.ffd20.battle import economy, modifiers, openings
from rules.systems.ffd20.battle.mapped.field import Mapped, stands_in_way
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.terms import Cost

# How far past its speed a way is looked for, to tell a long way round from none.
_DETOUR = 20
_LEAST_CHARGE = 2


def corners(taken: Iterable[Square], size: int) -> set[Square]:
    """The places where a creature of that size would overlap these squares."""
    if size == 1:
        return set(taken)
    return {at for x, y in taken for at in Space(x - size + 1, y - size + 1, size).squares}


def squares_of(everyone: Iterable[Combatant]) -> list[Square]:
    return [square for each in everyone for square in each.space.squares]


class Mover:
    """One combatant at one moment. Get it from `mover`, so that its searches are shared."""

    def __init__(self, field: Mapped, it: Combatant) -> None:
        self.field, self.it, self.size = field, it, it.block.size
        self.layout, self.others = field.layout_for(it), field.known_to(it)
        self.flies = it.flying
        self._reach: dict[tuple[float, bool], dict[Square, Route]] = {}
        self._routes: dict[tuple[Square, float, bool], Route | None] = {}
        self._approaches: dict[tuple[str, int, bool], Route | None] = {}
        self._charges: dict[tuple[str, int], Route | None] = {}

    @cached_property
    def speed(self) -> int:
        return modifiers.speed(self.it).value

    @cached_property
    def _foes(self) -> list[Combatant]:
        foes = (each for each in self.others if each.friendly != self.it.friendly)
        return [] if self.it.airborne else list(filter(stands_in_way, foes))

    @cached_property
    def moved(self) -> Combatant | None:
        """With a move action spent, if it has one."""
        it = self.it
        return None if economy.why_not_spend(it, Cost.MOVE) else economy.spend(it, Cost.MOVE)

    @cached_property
    def taken(self) -> set[Square]:
        """The places that it may pass but cannot stop on."""
        spaces = (
            () if self.it.block.flies else (Space(*at, self.size) for at in self.layout.hazards)
        )
        pits = (each.at for each in spaces if self.layout.over_pit(each))
        standing = (each for each in self.others if not each.down)
        return corners(squares_of(standing), self.size).union(pits)

    @cached_property
    def threats(self) -> dict[Square, tuple[str, ...]]:
        """The ids of those whom it would provoke by leaving each place."""
        found: dict[Square, tuple[str, ...]] = {}
        for foe in () if self.field.board.exploring else filter(openings.on_guard, self._foes):
            for at in corners(foe.space.around(1).squares, self.size):
                if self.field.sees(foe.space, Space(*at, self.size)):
                    found[at] = (*found.get(at, ()), foe.id)
        return found

    @cached_property
    def _perils(self) -> dict[Square, str]:
        zones = (each for each in self.field.zones_for(self.it) if each.effect.harmful)
        return {at: zone.name for zone in zones for at in corners(zone.squares, self.size)}

    def gait(self, *, provokes: bool) -> Gait:
        barred, perils = corners(squares_of(self._foes), self.size), self._perils
        threats = self.threats if provokes else {}
        known = self.field.board.explored if self.field.in_fog(self.it) else self.layout.ground
        rough = (each.squares for each in self.field.zones_for(self.it) if each.effect.difficult)

        def allows(start: Square, step: Step) -> bool:
            return step.to not in barred and step.to in known

        def risk(start: Square, step: Step) -> int:
            burnt = step.ground is Ground.HARMFUL and not self.flies
            return len(threats.get(start, ())) + burnt + (step.to in perils)

        return Gait(self.size, self.flies, allows, risk, corners(set().union(*rough), self.size))

    def _stops(self, most: float, gait: Gait) -> Iterator[Route]:
        found = routes(self.layout, self.it.space.at, most, gait)
        return (each for each in found if each.before and each.to not in self.taken)

    def reach(self, most: float, *, provokes: bool = True) -> dict[Square, Route]:
        """The places where it can stop: the safest first, and of those the nearest."""
        if (most, provokes) not in self._reach:
            stops = self._stops(most, self.gait(provokes=provokes))
            self._reach[most, provokes] = {each.to: each for each in stops}
        return self._reach[most, provokes]

    def route(self, to: Square, most: float, *, provokes: bool = True) -> Route | str:
        """Or why there is none."""
        it, name = self.it, square_name(to)
        if to == it.at:
            return f"{it.name} is at {name} already."
        if barred := self.field.why_not_stop(it, to):
            return barred
        if found := self._safest(to, most, provokes=provokes):
            return found
        needs: int | None = distance(Space(*it.space.at), Space(*to))
        if most < inf and needs and needs <= most + _DETOUR:
            plain = replace(self.gait(provokes=False), risk=lambda start, step: 0)
            needs = (longer := self._first(to, most + _DETOUR, plain)) and longer.cost
        if most < inf and needs:
            has = counted(int(most), "square")
            return f"{name} is too far: the way costs {needs}, and {it.name} can go {has}."
        return f"There is no way to {name}: a wall, a shut door, a pit or a foe is in between."

    def _safest(self, to: Square, most: float, *, provokes: bool) -> Route | None:
        if (most, provokes) in self._reach:
            return self._reach[most, provokes].get(to)
        if (key := (to, most, provokes)) not in self._routes:
            self._routes[key] = self._first(to, most, self.gait(provokes=provokes))
        return self._routes[key]

    def _first(self, to: Square, most: float, gait: Gait) -> Route | None:
        return next((each for each in self._stops(most, gait) if each.to == to), None)

    def approach(self, target: Combatant, reach: int, *, melee: bool) -> Route | None:
        """The walk that brings the target within reach: the safest, then one that flanks."""
        key = target.id, reach, melee
        if key not in self._approaches:
            near = self.near(self.reach(self.speed), target, reach)
            self._approaches[key] = (self._best_stand if melee else self._first_in_sight)(
                near, target
            )
        return self._approaches[key]

    def near(self, options: Mapping[Square, Route], other: Combatant, reach: int) -> list[Route]:
        """Those of them that end within that distance of it, in the same order."""
        x, y, side = other.space.around(reach)
        across, down = range(x - self.size + 1, x + side), range(y - self.size + 1, y + side)
        return [route for at, route in options.items() if at[0] in across and at[1] in down]

    def _first_in_sight(self, options: list[Route], target: Combatant) -> Route | None:
        layout = self.field.layout
        return next((it for it in options if it.to in seen_by(layout, target.space)), None)

    def _best_stand(self, options: list[Route], target: Combatant) -> Route | None:
        def merit(route: Route) -> tuple[int, bool, int]:
            flanks = self.field.flanks(self.it, Space(*route.to, self.size), target)
            return route.risk, not flanks, route.cost

        able = (it for it in options if self.field.sees(Space(*it.to, self.size), target.space))
        return min(able, key=merit, default=None)

    def charge(self, target: Combatant, reach: int) -> Route | None:
        """Each step is nearer, and it ends at the first square from which it can strike."""
        if (target.id, reach) not in self._charges:
            far = distance(self.it.space, target.space) - reach > self.speed
            self._charges[target.id, reach] = None if far else self._charge(target, reach)
        return self._charges[target.id, reach]

    def _charge(self, target: Combatant, reach: int) -> Route | None:
        usual, there = self.gait(provokes=True), target.space

        @cache
        def gap(at: Square) -> int:
            return distance(Space(*at, self.size), there)

        def allows(start: Square, step: Step) -> bool:
            if gap(step.to) >= gap(start) or not usual.allows(start, step):
                return False
            return gap(start) > reach or not self.field.sees(Space(*start, self.size), there)

        stops = self._stops(self.speed, replace(usual, allows=allows))
        ends = [it for it in stops if gap(it.to) <= reach and len(it.path) > _LEAST_CHARGE]
        return self._best_stand(ends, target)

    def described(self, route: Route, *, provokes: bool = True) -> Destination:
        path = route.path
        if not route.risk:
            return Destination(path, route.cost)
        foes = (who for at in path[:-1] if provokes for who in self.threats.get(at, ()))
        perils = (self._perils[at] for at in path[1:] if at in self._perils)
        burns = (look for step in pairwise(path) if not self.flies for look in self._burns(*step))
        hazards = tuple(dict.fromkeys((*perils, *burns)))
        return Destination(path, route.cost, tuple(dict.fromkeys(foes)), hazards)

    def _burns(self, start: Square, end: Square) -> list[str]:
        held, entered = Space(*start, self.size).squares, Space(*end, self.size).squares
        marks = (self.field.map.mark(each) for each in entered if each not in held)
        return [each.look for each in marks if each.ground is Ground.HARMFUL]


@lru_cache(maxsize=16)
def mover(field: Mapped, who: str) -> Mover:
    return Mover(field, next(each for each in field.everyone if each.id == who))
