"""The few squares from which a power is worth trying, and how its user would get to each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice

from rules.grid import sight
from rules.grid.paths import Route
from rules.grid.sight import Cover
from rules.grid.squares import Space, Square, distance
from rules.grid.vision import seen_by
from rules.systems.ffd20.battle import aiming, economy
from rules.systems.ffd20.battle.mapped import areas
from rules.systems.ffd20.battle.mapped.field import range_of
from rules.systems.ffd20.battle.mapped.routes import corners
from rules.systems.ffd20.battle.mapped.walking import MOVE, SHIFT
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.repertoire import Tactic
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.policy.mapped.survey import Survey
from rules.systems.ffd20.policy.outlook import Stand

CHARGE = "charge"
# How many foes it thinks of going for, and how many squares it tries for a clear shot.
_FOES_TRIED, _SHOTS_TRIED = 2, 10


class Footwork(Survey):
    """One that is `rooted` thinks only of where it stands."""

    def __init__(self, state: State, it: Combatant, *, rooted: bool = False) -> None:
        super().__init__(state, it)
        self.rooted = rooted
        self._stands: dict[tuple[object, ...], list[Stand]] = {}

    @cached_property
    def here(self) -> Stand:
        return Stand(self.it, toll=self.unease(self.it.space.at))

    @cached_property
    def shifts(self) -> Mapping[Square, Route]:
        return self.going.reach(1, provokes=False)

    @property
    def walks(self) -> Mapping[Square, Route]:
        return self.going.reach(self.going.speed)

    def stand(self, route: Route, manner: str, foe: str = "") -> Stand:
        toll = self.toll(route, provokes=manner != SHIFT) + self.unease(route.to)
        return Stand(replace(self.it, at=route.to), manner, toll, foe)

    def stands(self, tactic: Tactic, chance: Chance) -> list[Stand]:
        """Powers of one shape share them."""
        move, how = tactic.move, tactic.move.how
        if self.it.airborne and move.melee and move.attack:
            return self._landings(move)
        if chance.openings or self.rooted or not self.can_move:
            return [self.here]
        moved, reach = self.going.moved, range_of(self.it, move)[0]
        walks = bool(moved and not economy.why_not_spend(moved, economy.cost_of(self.it, move)))
        charges = bool(move.attack) and not aiming.why_not_charge(self.it, chance)
        eager = charges and any(e == "charging" for e in (move.requires, *tactic.circumstances))
        shape = (
            how.shoots,
            reach,
            move.spreads,
            how.blast,
            how.hits_allies,
            bool(tactic.move.shoves),
        )
        key = *shape, walks, charges, eager
        if key not in self._stands:
            found = [self.here, *(self._on_foot(tactic, reach) if walks else ())]
            if charges and (eager or not self._flanks_from(found)):
                found += self._charges(reach)
            self._stands[key] = found
        return self._stands[key]

    def _on_foot(self, tactic: Tactic, reach: int) -> Iterable[Stand]:
        move = tactic.move
        if move.how.shoots:
            return self._for_shot(reach)
        return self._for_burst(move) if move.spreads else self._for_melee(tactic, reach)

    def _landings(self, move: Move) -> list[Stand]:
        field, it = self.field, self.it
        marks = (foe for _, foe in self.ranked if not field.why_out_of_range(it, move, foe))
        return [
            Stand(replace(it, at=field.landing(it, move, foe) or it.at), foe=foe.id)
            for foe in islice(marks, _FOES_TRIED)
        ]

    def _quarries(self, reach: int) -> list[Combatant]:
        """The foes a move away who are more urgent than any within reach."""
        found, space = list[Combatant](), self.it.space
        for _, foe in self.ranked:
            if self.field.within(space, foe.space, reach):
                break
            if distance(space, foe.space) <= reach + self.going.speed:
                found.append(foe)
        return found

    def _for_melee(self, tactic: Tactic, reach: int) -> Iterator[Stand]:
        ways = (self.going.approach(foe, reach, melee=True) for foe in self._quarries(reach))
        for route in islice(filter(None, ways), _FOES_TRIED):
            yield self.stand(route, MOVE)
        close = [foe for foe in self.foes if distance(self.it.space, foe.space) <= reach + 1]
        if close and (self.near or self.here.toll):
            yield from self._sidesteps(close, reach)
        for foe in (
            each for each in self.foes if tactic.move.shoves and self.by_hazard(each, tactic)
        ):
            options, manner = (self.shifts, SHIFT) if self.near else (self.walks, MOVE)
            yield from (self.stand(it, manner) for it in self.going.near(options, foe, reach))

    def _sidesteps(self, close: list[Combatant], reach: int) -> Iterator[Stand]:
        """To a flank, off harmful ground, or to a foe who is just out of reach."""
        field, it, here = self.field, self.it, self.it.space
        urgent = next(foe for _, foe in self.ranked if foe in close)
        afar = not field.within(here, urgent.space, reach)
        if field.flanks(it, here, urgent) and not self.here.toll:
            return
        for route in self.going.near(self.shifts, urgent, reach):
            if afar or self.here.toll or field.flanks(it, here.moved_to(route.to), urgent):
                yield self.stand(route, SHIFT)

    def by_hazard(self, foe: Combatant, tactic: Tactic) -> bool:
        """Whether a shove might be worth aiming."""
        around = foe.space.around(max(each.squares for each in tactic.move.shoves))
        return not self.field.dangers.isdisjoint(self.field.map.squares_in(around))

    def _flanks_from(self, stands: list[Stand]) -> bool:
        places = (each.it.space for each in stands)
        return any(self.field.flanks(self.it, at, foe) for at in places for foe in self.foes)

    def _charges(self, reach: int) -> Iterator[Stand]:
        ways = ((self.going.charge(foe, reach), foe) for foe in self._quarries(reach))
        found = (self.stand(route, CHARGE, foe.id) for route, foe in ways if route)
        return islice(found, _FOES_TRIED)

    def _for_burst(self, move: Move) -> Iterator[Stand]:
        """Where it would have more foes around it. A blast can be turned away from friends."""
        caught = Counter[Square]()
        for each in areas.exposed(self.it, move, self.going.others):
            gain = 1 if each in self.foes else -(each in self.friends and not move.how.blast)
            for at in corners(each.space.around(move.how.burst).squares, self.going.size):
                caught[at] += gain
        now = max(caught[self.it.space.at], 0)
        if now >= max(caught.values(), default=0):
            return
        options, manner = (self.shifts, SHIFT) if self.near else (self.walks, MOVE)
        better = [route for at, route in options.items() if caught[at] > now]
        better.sort(key=lambda it: (it.risk, -caught[it.to]))
        yield from (self.stand(each, manner) for each in better[:_FOES_TRIED])

    def _for_shot(self, reach: int) -> Iterator[Stand]:
        """A shooter with a clear shot takes it, and keeps its move for afterwards."""
        here, threats = self.it.space, self.going.threats
        pressed = here.at in threats or self.harm_at(self.it, here.at) > 0
        if not pressed and any(self._is_clear(here, foe, reach) for foe in self.foes):
            return
        safe = (it for at, it in self.shifts.items() if at not in threats) if pressed else ()
        if clear := [it for it in safe if self._has_shot(here.moved_to(it.to), reach)]:
            clear.sort(key=lambda it: self.unease(it.to))
            yield from (self.stand(each, SHIFT) for each in clear[:_FOES_TRIED])
            return
        ways = (self.into_reach(foe, reach) for _, foe in self.ranked)
        yield from islice(filter(None, ways), _FOES_TRIED)

    def _has_shot(self, space: Space, reach: int) -> bool:
        return any(self.field.within(space, foe.space, reach) for foe in self.foes)

    def _is_clear(self, space: Space, other: Combatant, reach: int) -> bool:
        near = distance(space, other.space) <= reach
        return near and sight.cover(self.field.layout, space, other.space) is Cover.NONE

    def into_reach(self, other: Combatant, reach: int) -> Stand | None:
        """The walk to a square that has it in range: a safe one, and with no cover if it can."""
        if distance(self.it.space, other.space) > reach + self.going.speed:
            return None
        seen, threats = seen_by(self.field.layout, other.space), self.going.threats
        able = (it for it in self.going.near(self.walks, other, reach) if it.to in seen)
        tried = sorted(able, key=lambda it: (it.risk, it.to in threats))[:_SHOTS_TRIED]

        def fault(route: Route) -> tuple[int, bool, bool, float]:
            hindered = not self._is_clear(self.it.space.moved_to(route.to), other, reach)
            return route.risk, route.to in threats, hindered, self.unease(route.to)

        return self.stand(min(tried, key=fault), MOVE) if tried else None
