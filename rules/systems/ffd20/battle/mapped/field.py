"""The answers of `Positions` on a map, and what each side knows of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.core.words import counted
from rules.grid import areas, sight
from rules.grid.layout import Layout, layout_of
from rules.grid.marks import Ground, Mark
from rules.grid.segments import Segment
from rules.grid.sight import Cover
from rules.grid.squares import Space, Square, crow_flies, distance, opposite, square_name
from rules.grid.vision import seen_from
from rules.systems.ffd20.battle.mapped.board import Board
from rules.systems.ffd20.battle.positions import IN_RANGE, why_airborne
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Zone
from rules.systems.ffd20.terms import Condition

if TYPE_CHECKING:
    from rules.systems.ffd20.battle.state import Combatant

# How far a protector, and an effect on a whole side, can reach.
EARSHOT = 10
NO_FLANKING, NO_COVER = "no-flanking", "no-cover"
_COVER_TICKS = {Cover.COVER: "cover", Cover.SUPERIOR: "superior-cover"}
# Only the GM's word lets an attack through to what is out of sight.
_COVER_TICKS[Cover.BLOCKED] = _COVER_TICKS[Cover.SUPERIOR]


class ActiveZone(NamedTuple):
    """A zone, an aura or a wall that is in force."""

    name: str
    effect: Zone
    owner: Combatant
    squares: frozenset[Square]

    def affects(self, it: Combatant) -> bool:
        """An aura leaves its bearer out, and nothing reaches the airborne."""
        side = "allies" if it.friendly == self.owner.friendly else "foes"
        bearer = self.effect.do == "aura" and it.id == self.owner.id
        return self.effect.affects in (side, "all") and not (bearer or it.airborne)


class Mapped:
    """One moment of a battle. A combatant passed in may be a copy that stands somewhere else."""

    def __init__(self, board: Board, everyone: Iterable[Combatant]) -> None:
        self.board, self.map = board, board.map
        self.everyone = tuple(each for each in everyone if each.at)
        self._screening: dict[str, list[tuple[str, Square]]] = {}

    # The ground

    @cached_property
    def _filled(self) -> list[Square]:
        held = (each for it in self.everyone for each in it.effects if each.squares)
        walls = (each for each in held if each.effect.do == "wall" and each.effect.solid)
        return [square for each in walls for square in each.squares]

    @cached_property
    def layout(self) -> Layout:
        return self.layout_with(self.board.opened)

    def layout_with(self, opened: Iterable[Segment]) -> Layout:
        return layout_of(self.map, opened, self._filled)

    def hazard(self, it: Combatant, space: Space) -> Mark | None:
        """The pit or the harmful ground that it would be in there."""
        if it.flying or self.layout.hazards.isdisjoint(space.squares):
            return None
        if self.layout.over_pit(space):
            return self.map.mark(space.at)
        marks = map(self.map.mark, space.squares)
        return next((each for each in marks if each.ground is Ground.HARMFUL), None)

    @cached_property
    def dangers(self) -> frozenset[Square]:
        """The squares that could harm anyone."""
        return self.layout.hazards.union(*(it.squares for it in self.zones if it.effect.harmful))

    @cached_property
    def zones(self) -> list[ActiveZone]:
        return [zone for it in self.everyone if not it.hidden for zone in self._zones_of(it)]

    def _zones_of(self, it: Combatant) -> Iterator[ActiveZone]:
        held = [(each.name, each, ()) for each in it.block.auras]
        laid = [(e.name, e.effect, e.squares) for e in it.effects if isinstance(e.effect, Zone)]
        for name, effect, squares in (*held, *laid):
            if effect.do != "aura":
                yield ActiveZone(name, effect, it, frozenset(squares))
            elif not (it.down or it.airborne):
                around = areas.spread(self.layout, it.space, it.space.around(effect.size))
                yield ActiveZone(name, effect, it, frozenset(around))

    # What the party knows

    @cached_property
    def in_sight(self) -> frozenset[Square]:
        return frozenset().union(*(seen_from(self.layout, each) for each in self.lookouts))

    @property
    def lookouts(self) -> list[Square]:
        party = (each for each in self.everyone if each.friendly and not each.vitals.dead)
        return [square for each in party for square in each.space.squares]

    def watched(self, space: Space) -> bool:
        return not self.board.fog or not self.in_sight.isdisjoint(space.squares)

    def shown(self, it: Combatant) -> bool:
        """Whether the players know where it is."""
        return it.friendly or (not it.hidden and self.watched(it.space))

    def known_to(self, it: Combatant) -> list[Combatant]:
        """The others whose squares its side knows."""
        others = (each for each in self.everyone if each.id != it.id)
        return [each for each in others if not it.friendly or self.shown(each)]

    def in_fog(self, it: Combatant) -> bool:
        return it.friendly and self.board.fog

    def layout_for(self, it: Combatant) -> Layout:
        """With the doors as its side last saw them."""
        if not self.in_fog(it):
            return self.layout
        return self.layout_with(self.board.seen_open)

    def zones_known_to(self, it: Combatant) -> list[ActiveZone]:
        return [
            zone
            for zone in self.zones
            if not it.friendly or zone.effect.do != "aura" or self.shown(zone.owner)
        ]

    def zones_for(self, it: Combatant) -> list[ActiveZone]:
        """Those that it knows would affect it."""
        return [zone for zone in self.zones_known_to(it) if zone.affects(it)]

    def why_not_stop(self, it: Combatant, square: Square) -> str:
        """As far as its side knows, however it might get there."""
        space, name = it.space.moved_to(square), square_name(square)
        if off := self.map.why_off(square):
            return off
        if self.in_fog(it) and not self.board.explored.issuperset(space.squares):
            return f"Nobody has seen {name} yet."
        if self.layout_for(it).over_pit(space) and not it.block.flies:
            return f"{it.name} cannot stand on the {self.map.mark(square).look} at {name}."
        return why_no_room(self.layout_for(it), it, space, self.known_to(it))

    # Positions

    def sees(self, one: Space, other: Space) -> bool:
        return sight.sees(self.layout, one, other)

    def within(self, one: Space, other: Space, squares: int) -> bool:
        return distance(one, other) <= squares and self.sees(one, other)

    def beside(self, it: Combatant) -> list[Combatant]:
        space = it.space
        return [e for e in self.everyone if e.id != it.id and self.within(space, e.space, 1)]

    def reaches(self, user: Combatant, other: Combatant, squares: int = 0) -> bool:
        return self.within(user.space, other.space, squares or EARSHOT)

    def why_out_of_range(self, user: Combatant, move: Move, target: Combatant) -> str:
        if target.id == user.id:
            return ""
        if aloft := why_airborne(move, target):
            return aloft
        if user.friendly and not self.shown(target):
            return f"{target.name} is out of sight."
        if self.landing(user, move, target):
            return ""
        away, most = distance(user.space, target.space), range_of(user, move)[1]
        if away > most:
            return (
                f"{target.name} is {counted(away, 'square')} away, and {move.name} reaches {most}."
            )
        return "" if self.sees(user.space, target.space) else f"{target.name} is out of sight."

    def landing(self, user: Combatant, move: Move, target: Combatant) -> Square | None:
        """Where an airborne attacker comes down to strike in melee, if not where it went up."""
        reach = range_of(user, move)[1]
        if not (user.airborne and move.melee and move.attack):
            return None
        if self.within(user.space, target.space, reach):
            return None
        ring = (
            user.space.moved_to(it) for it in target.space.around(reach + user.block.size).squares
        )
        spots = [
            each
            for each in ring
            if self.within(each, target.space, reach) and not self.why_not_land(user, each.at)
        ]

        def merit(spot: Space) -> tuple[bool, bool, float]:
            unsafe = not self.dangers.isdisjoint(spot.squares)
            return unsafe, not self.flanks(user, spot, target), crow_flies(spot, user.space)

        best = min(spots, key=merit, default=None)
        return best.at if best else None

    def why_not_land(self, it: Combatant, square: Square) -> str:
        speed = it.block.speed.value
        if barred := self.why_not_stop(it, square):
            return barred
        if self.within(it.space, it.space.moved_to(square), speed):
            return ""
        return f"{it.name} must land in sight and within {counted(speed, 'square')}."

    def flanks(self, user: Combatant, space: Space, target: Combatant) -> bool:
        """Whether it would from there."""
        middle = target.space
        return self.within(space, middle, 1) and any(
            opposite(space, ally.space, middle)
            for ally in self.beside(target)
            if ally.friendly == user.friendly != target.friendly
            and ally.id != user.id
            and not (ally.inert or ally.hidden or ally.airborne)
        )

    def circumstances(
        self,
        user: Combatant,
        move: Move,
        target: Combatant,
        ticked: tuple[str, ...],
        origin: Space | None = None,
    ) -> tuple[str, ...]:
        """Apart from a charge, what is `ticked` is the GM's ruling."""
        if not move.attack:
            return ticked
        found = list(ticked)
        if move.melee and NO_FLANKING not in ticked and self.flanks(user, user.space, target):
            found.append("flanking")
        if {NO_COVER, *_COVER_TICKS.values()}.isdisjoint(ticked):
            found += self._cover(user, move, target, origin or user.space)
        near, far = range_of(user, move)
        if near < far and near < distance(user.space, target.space) and IN_RANGE not in ticked:
            found.append("long-range")
        return tuple(found)

    def _cover(self, user: Combatant, move: Move, target: Combatant, origin: Space) -> list[str]:
        if tick := _COVER_TICKS.get(sight.cover(self.layout, origin, target.space)):
            return [tick]
        if move.how.reach != "ranged":
            return []
        crowd = [at for who, at in self._screens(user) if who != target.id]
        screened = crowd and sight.screened(self.layout, origin, target.space, crowd)
        return ["cover"] if screened else []

    def _screens(self, user: Combatant) -> list[tuple[str, Square]]:
        """The squares of its foes that can get in the way of a shot, and whose each is."""
        if user.id not in self._screening:
            foes = (each for each in self.known_to(user) if each.friendly != user.friendly)
            standing = filter(stands_in_way, foes)
            self._screening[user.id] = [(it.id, at) for it in standing for at in it.space.squares]
        return self._screening[user.id]

    def after_melee(self, user: Combatant, targets: tuple[str, ...]) -> list[Combatant]:
        return []

    def after_moving(self, mover: Combatant) -> list[Combatant]:
        return []


def range_of(user: Combatant, move: Move) -> tuple[int, int]:
    """Its normal range, and its longest. A ranged weapon carries twice as far."""
    how = move.how
    if not how.shoots:
        reach = how.burst if how.reach == "close" else how.melee_range
        return reach, reach
    bows = (it for it in user.block.moves if it.basic and it.how.shoots and not it.closed)
    near = how.range or next((each.how.range for each in bows), 1)
    return near, near * (2 if (how.reach, how.tool) == ("ranged", "weapon") else 1)


def stands_in_way(it: Combatant) -> bool:
    """Whether its foes cannot pass it."""
    return not (it.unconscious or it.airborne or it.has(Condition.HELPLESS))


def occupant(space: Space, others: Iterable[Combatant]) -> Combatant | None:
    """Anyone may stop on the fallen."""
    return next((it for it in others if not (it.down or distance(space, it.space))), None)


def why_no_room(layout: Layout, it: Combatant, space: Space, others: Collection[Combatant]) -> str:
    name = square_name(space.at)
    if not layout.is_open(space.at):
        return layout.map.why_off(space.at) or f"{name} is solid."
    if not layout.fits(space):
        return f"{it.name} takes {space.size} × {space.size} squares, and does not fit at {name}."
    there = occupant(space, others)
    return f"{there.name} is in the way at {name}." if there else ""
