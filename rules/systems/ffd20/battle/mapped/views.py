"""What one viewer may know of the map, and what a combatant could do on it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from rules.core.actions import Viewer
from rules.core.combat.battle import View
from rules.core.combat.map_view import (
    IN_SIGHT,
    REMEMBERED,
    Destination,
    KnownMap,
    MapView,
    Patch,
    Plans,
    Range,
    Token,
)
from rules.grid import fog
from rules.grid.maps import Door, Map
from rules.grid.marks import UNKNOWN
from rules.grid.squares import Space, Square, distance, square_name
from rules.grid.vision import seen_by
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import aiming, openings
from rules.systems.ffd20.battle.mapped import areas, walking
from rules.systems.ffd20.battle.mapped.field import Mapped, range_of
from rules.systems.ffd20.battle.mapped.offers import approaches
from rules.systems.ffd20.battle.mapped.routes import mover
from rules.systems.ffd20.battle.offers import in_turn
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.state import Combatant, State


def on_map(view: View, state: State, viewer: Viewer) -> MapView:
    field = state.field
    board, fogged = field.board, field.board.fog and not viewer.gm
    tokens = {it.id: _token(field, it) for it in field.everyone if viewer.gm or field.shown(it)}
    doors = fog.known_doors(board.map, board.explored) if fogged else board.map.doors
    opened = board.seen_open if fogged else board.opened
    return MapView(
        view.moment,
        view.headline,
        tuple(replace(row, where=_where(tokens.get(row.id))) for row in view.rows),
        view.over,
        map=_known_map(board.map, board.seen if fogged else None),
        doors=tuple(Door(at, at in opened) for at in sorted(each.at for each in doors)),
        fog=_fog(board.map, board.explored, field.in_sight) if board.fog else (),
        tokens=tuple(tokens.values()),
        patches=tuple(_patches(field, viewer)),
        exploring=board.exploring,
        plans=partial(plans, state, viewer),
    )


def _token(field: Mapped, it: Combatant) -> Token:
    return Token(
        it.id, it.space.at, it.block.size, it.block.flies, it.airborne, not field.shown(it)
    )


def _where(token: Token | None) -> str:
    return f"at {square_name(token.at)}" if token else "out of sight"


@lru_cache(maxsize=32)
def _known_map(of: Map, seen: str | None) -> KnownMap:
    if seen is None:
        return KnownMap(of.name, of.theme, of.rows, of.walls, of.picture)
    squares = fog.unpacked(of, seen)
    rows, walls = fog.known_rows(of, squares), fog.known_walls(of, squares)
    return KnownMap(of.name, of.theme, rows, walls, of.picture)


@lru_cache(maxsize=32)
def _fog(of: Map, explored: frozenset[Square], in_sight: frozenset[Square]) -> tuple[str, ...]:
    """What is solid counts as in sight from beside it."""

    def shade(square: Square) -> str:
        if square not in explored:
            return UNKNOWN
        near = Space(*square).around(1).squares if of.why_not_stand(square) else (square,)
        return REMEMBERED if in_sight.isdisjoint(near) else IN_SIGHT

    return tuple("".join(shade((x, y)) for x in range(of.width)) for y in range(of.height))


def _patches(field: Mapped, viewer: Viewer) -> Iterator[Patch]:
    for name, effect, owner, squares in field.zones:
        if field.board.fog and not viewer.gm:
            lost = effect.do == "aura" and not field.shown(owner)
            squares = frozenset() if lost else squares & field.board.explored
        element = next((each.element for each in effect.effects if each.do == "damage"), "")
        if squares:
            held, text = tuple(sorted(squares)), describe.zone(effect)
            yield Patch(
                name, effect.do, owner.id, owner.friendly, held, text, element, effect.solid
            )


def plans(state: State, viewer: Viewer, who: str) -> Plans:
    it = state.find(who)
    if state.ending or not (it and it.answers_to(viewer)):
        return Plans()
    own_turn = in_turn(it) if state.acting(it) and not it.inert else ()
    chances = {each.key: each for each in (*own_turn, *openings.chances(it))}.values()
    usable = (each for each in chances if not aiming.why_closed(state, it, each))
    return Plans(
        tuple(each.way() for each in walking.walks(state, it) if not each.closed),
        tuple(_range(state, it, e, viewer) for e in usable if e.move.how.reach != "personal"),
    )


def _range(state: State, it: Combatant, chance: Chance, viewer: Viewer) -> Range:
    field, move, how = state.field, chance.move, chance.move.how
    near, far = range_of(it, move)
    squares = _in_view(field, it.space, near)
    if areas.dives(it, move):
        squares = _in_view(field, it.space, it.block.speed.value)
        squares = tuple(each for each in squares if not field.why_not_land(it, each))
    found = Range(chance.key, "area", squares, size=how.burst, spares_allies=not how.hits_allies)
    if areas.needs_square(move) and not move.spreads:
        zone = move.lays[0]
        return replace(
            found, shape="wall" if zone.do == "wall" else "area", size=zone.size or how.burst
        )
    if move.spreads or (how.burst and not how.targets):
        aimed = how.shoots or areas.dives(it, move)
        return found if aimed else replace(found, shape="blast" if how.blast else "burst")
    targets = (each for each in state.order if aiming.may_aim_at(it, chance, each, viewer))
    if it.airborne and move.melee and move.attack:
        return _dive(field, it, chance, (e for e in targets if viewer.gm or field.shown(e)))
    ways = (way for each in targets for way in approaches(state, it, chance, each))
    described = tuple((way.value, mover(field, it.id).described(way.route)) for way in ways)
    long = tuple(sorted(set(_in_view(field, it.space, far)).difference(squares)))
    return Range(chance.key, "targets", squares, long, approaches=described)


def _dive(field: Mapped, it: Combatant, chance: Chance, targets: Iterable[Combatant]) -> Range:
    """From the air it reaches as far as it can land, and is shown where that would be."""
    move = chance.move
    squares = _in_view(field, it.space, it.block.speed.value + range_of(it, move)[0])
    landings = ((each.id, field.landing(it, move, each)) for each in targets)
    ways = tuple(
        (who, Destination((it.space.at, at), distance(it.space, it.space.moved_to(at))))
        for who, at in landings
        if at
    )
    return Range(chance.key, "targets", squares, approaches=ways)


@lru_cache(maxsize=32)
def _in_view(field: Mapped, space: Space, most: int) -> tuple[Square, ...]:
    seen = seen_by(field.layout, space)
    return tuple(sorted(each for each in seen if distance(space, Space(*each)) <= most))
