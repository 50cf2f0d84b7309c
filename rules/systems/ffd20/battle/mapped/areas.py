"""Where a burst, a blast, a zone or a wall lies, and whom it catches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.words import counted
from rules.grid import areas
from rules.grid.squares import Space, Square, distance, offset, square_name
from rules.systems.ffd20.battle.mapped.field import Mapped, occupant, range_of
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Zone


@dataclass(frozen=True, slots=True)
class Placement:
    """`squares` is the power's own area, which takes cover from `origin`.

    `upright` is the way that a wall runs, if its user chose one.
    """

    origin: Space
    squares: tuple[Square, ...]
    upright: bool | None = None


def dives(user: Combatant, move: Move) -> bool:
    """An airborne user may come down elsewhere to make a close burst."""
    how = move.how
    return user.airborne and move.spreads and how.reach == "close" and not how.blast


def needs_square(move: Move) -> bool:
    how = move.how
    if move.spreads:
        return how.reach == "area" or how.blast
    return how.shoots and not how.targets and bool(move.lays)


def why_not_aim(field: Mapped, user: Combatant, move: Move, square: Square) -> str:
    if dives(user, move):
        return field.why_not_land(user, square)
    if off := field.map.why_off(square):
        return off
    away, name = distance(user.space, Space(*square)), square_name(square)
    if move.how.blast:
        return "" if away else f"Aim the blast away from {user.name}."
    if away > (most := range_of(user, move)[0]):
        return f"{name} is {counted(away, 'square')} away, and {move.name} reaches {most}."
    seen = field.layout.is_open(square) and field.sees(user.space, Space(*square))
    return "" if seen else f"{user.name} cannot see {name}."


def footprint(user: Combatant, move: Move, square: Square | None) -> tuple[Space, Space]:
    """Its origin, and the block that it would fill in the open."""
    how, origin = move.how, user.space
    if square and how.blast:
        return origin, areas.blast_towards(origin, how.burst, square)
    if square:
        origin = Space(*square) if how.shoots else origin.moved_to(square)
    return origin, origin.around(how.burst)


def place(
    field: Mapped, user: Combatant, move: Move, square: Square | None, upright: bool | None = None
) -> Placement:
    """A close power leaves its user's own squares out."""
    origin, block = footprint(user, move, square)
    own = () if move.how.shoots else origin.squares
    squares = (each for each in areas.spread(field.layout, origin, block) if each not in own)
    return Placement(origin, tuple(squares), upright)


def exposed(user: Combatant, move: Move, everyone: Iterable[Combatant]) -> list[Combatant]:
    """Those whom it would catch, were they in its area."""
    return [
        each
        for each in everyone
        if not (each.vitals.dead or each.airborne)
        and (each.friendly != user.friendly or move.how.hits_allies)
        and (each.id != user.id or move.how.shoots)
    ]


def caught(
    field: Mapped,
    user: Combatant,
    move: Move,
    placement: Placement,
    among: Sequence[Combatant] = (),
) -> list[Combatant]:
    """With the hidden, unless it is only `among` some."""
    squares = set(placement.squares)
    everyone = exposed(user, move, among or field.everyone) if move.spreads else ()
    return [each for each in everyone if not squares.isdisjoint(each.space.squares)]


def laid(field: Mapped, user: Combatant, zone: Zone, placement: Placement) -> tuple[Square, ...]:
    """A wall runs across its user's view unless told otherwise. A solid one buries nobody."""
    origin, layout = placement.origin, field.layout
    if zone.do == "zone":
        own = zone.size or not placement.squares
        return (
            tuple(areas.spread(layout, origin, origin.around(zone.size)))
            if own
            else placement.squares
        )
    across, down = offset(user.space, origin)
    upright = abs(across) >= abs(down) if placement.upright is None else placement.upright
    squares = areas.line(layout, origin.at, zone.size, upright=upright)
    seen = [each for each in field.everyone if not each.hidden]
    return tuple(each for each in squares if not (zone.solid and occupant(Space(*each), seen)))
