"""The likely ends of a move in words, for a form that is used without the map."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from rules.core.actions import Choice
from rules.core.words import counted, listed
from rules.grid.doors import doorsteps
from rules.grid.marks import Ground
from rules.grid.paths import Route
from rules.grid.sight import Cover, cover
from rules.grid.squares import Space, Square, crow_flies, distance, square_name
from rules.systems.ffd20.battle.mapped.routes import mover
from rules.systems.ffd20.battle.state import Combatant

if TYPE_CHECKING:
    from rules.systems.ffd20.battle.mapped.walking import Walk

_MOST = 12
# How far afield the list looks outside battle.
_STROLL = 12
_COMPASS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


def choices(walk: Walk) -> list[Choice]:
    """A square with several names has the first."""
    found: dict[Square, Choice] = {}
    for label, route in _Namer(walk).names():
        if route and route.to not in found:
            found[route.to] = Choice(square_name(route.to), label, _note(walk, route))
    return list(found.values())[:_MOST]


def _note(walk: Walk, route: Route) -> str:
    there = walk.described(route)
    notes = [square_name(route.to), counted(route.cost, "square")]
    if there.provokes:
        notes.append(f"provokes {listed(walk.state.all[who].name for who in there.provokes)}")
    if there.hazards:
        notes.append(f"through {listed(there.hazards)}")
    return " · ".join(notes)


class _Namer:
    def __init__(self, walk: Walk) -> None:
        self.walk, self.field, self.it = walk, walk.state.field, walk.moved
        strolling = walk.most == inf
        options = mover(self.field, walk.it.id).reach(_STROLL) if strolling else walk.options()
        self.routes = options
        self.options = [(self.it.space.moved_to(at), route) for at, route in options.items()]
        known = [
            e for e in self.field.known_to(walk.it) if e.id != self.it.id and not e.vitals.dead
        ]
        known.sort(key=lambda each: distance(each.space, self.it.space))
        self.foes = [each for each in known if each.friendly != self.it.friendly and not each.down]
        self.friends = [each for each in known if each.friendly == self.it.friendly]

    def names(self) -> Iterator[tuple[str, Route | None]]:
        if self.it.id != self.walk.it.id:
            yield from self._hazards()
        for foe in self.foes[:3]:
            yield from self._by(foe)
        yield from self._retreats()
        yield from self._doors()
        for friend in self.friends[:2]:
            yield f"Beside {friend.name}", next(iter(self._beside(friend)), (None, None))[1]
        for name, heading in _COMPASS.items():
            yield name, self._furthest(heading)

    def _beside(self, other: Combatant) -> list[tuple[Space, Route]]:
        near = mover(self.field, self.it.id).near(self.routes, other, 1)
        spaces = ((self.it.space.moved_to(each.to), each) for each in near)
        return [each for each in spaces if self.field.sees(each[0], other.space)]

    def _hazards(self) -> Iterator[tuple[str, Route]]:
        marks = ((self.field.map.mark(space.at), route) for space, route in self.options[::-1])
        dire = {it.look: way for it, way in marks if it.ground in (Ground.PIT, Ground.HARMFUL)}
        yield from ((f"Into the {look}", route) for look, route in dire.items())

    def _by(self, foe: Combatant) -> Iterator[tuple[str, Route | None]]:
        field, beside, now = self.field, self._beside(foe), self.it.space
        flanks = (route for space, route in beside if field.flanks(self.it, space, foe))
        if self.it.id == self.walk.it.id and not field.flanks(self.it, now, foe):
            yield f"Flank {foe.name}", next(flanks, None)
        if beside and not field.within(now, foe.space, 1):
            yield f"Beside {foe.name}", beside[0][1]
        elif not beside and self.options:
            space, route = min(self.options, key=lambda it: crow_flies(it[0], foe.space))
            if distance(space, foe.space) < distance(now, foe.space):
                yield f"Towards {foe.name}", route

    def _retreats(self) -> Iterator[tuple[str, Route | None]]:
        if not (self.foes and self.options) or self.it.id != self.walk.it.id:
            return
        foe, layout = self.foes[0], self.field.layout_for(self.it)

        def gap(space: Space) -> int:
            return distance(space, foe.space)

        space, route = max(self.options, key=lambda it: (gap(it[0]), -it[1].risk, -it[1].cost))
        if gap(space) > gap(self.it.space):
            yield f"Away from {foe.name}", route
        sheltered = (
            route
            for space, route in self.options
            if space.at in layout.barriers and cover(layout, foe.space, space) is not Cover.NONE
        )
        if cover(layout, foe.space, self.it.space) is Cover.NONE:
            yield f"Take cover from {foe.name}", next(sheltered, None)

    def _doors(self) -> Iterator[tuple[str, Route | None]]:
        board = self.field.board
        opened = board.seen_open if self.field.in_fog(self.walk.it) else board.opened
        for door, steps in sorted(doorsteps(board.map).items()):
            if door not in opened and self.it.at not in steps:
                yield "To a shut door", next((it for _, it in self.options if it.to in steps), None)

    def _furthest(self, heading: Square) -> Route | None:
        x, y = self.it.space.at

        def progress(route: Route) -> tuple[int, int]:
            across, down = route.to[0] - x, route.to[1] - y
            return across * heading[0] + down * heading[1], -abs(across) - abs(down)

        best = max((route for _, route in self.options), key=progress, default=None)
        return best if best and progress(best)[0] > 0 else None
