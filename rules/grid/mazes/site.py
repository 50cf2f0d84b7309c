"""A floor that has been dug, while its doors and features are put in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from rules.grid import cutting
from rules.grid.floors import (
    FACINGS,
    OPEN,
    SIDE,
    SOLID,
    Facing,
    Feature,
    FeatureKind,
    Floor,
    Gate,
    GateKind,
    ahead,
)
from rules.grid.maps import Door, Map
from rules.grid.mazes.carving import Cutting, pair
from rules.grid.mazes.styles import Style
from rules.grid.segments import sides
from rules.grid.squares import Square


@dataclass
class Site:
    """`shut` squares are behind a lock or a secret door, and `used` ones take nothing more."""

    cut: Cutting
    style: Style
    chance: Random
    entrance: Square
    stairs: Square
    gates: dict[tuple[Square, Square], Gate] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    shut: set[Square] = field(default_factory=set)
    used: set[Square] = field(default_factory=set)

    def free(self, squares: Iterable[Square] | None = None) -> list[Square]:
        """In no order."""
        among = self.cut.ways if squares is None else squares
        found = [each for each in among if each not in self.used and each not in self.shut]
        self.chance.shuffle(found)
        return found

    def put(self, *features: Feature) -> None:
        self.features += features
        self.used.update(each.at for each in features)

    def all_of(self, kind: FeatureKind) -> list[Feature]:
        return [each for each in self.features if each.kind == kind]

    def hang(self, outer: Square, inner: Square, kind: GateKind, key: str = "") -> None:
        towards = _facing(outer, inner) if kind == "one-way" else None
        self.cut.doors.add(pair(outer, inner))
        self.gates[pair(outer, inner)] = Gate(sides(outer)[inner], kind, key, towards)

    def finished(self) -> Map:
        cut, style, span = self.cut, self.style, range(SIDE)
        walls = (sides(one)[other] for one, other in cut.walls())
        doors = sorted(cut.doors)
        floor = Floor(
            style.depth,
            self.entrance,
            self._first_facing(),
            self.stairs,
            tuple(self.gates[each] for each in doors if each in self.gates),
            tuple(self.features),
            style.wandering,
            style.look,
        )
        return Map(
            self.chance.choice(style.names),
            tuple("".join(OPEN if (x, y) in cut.ways else SOLID for x in span) for y in span),
            tuple(cutting.joined(walls)),
            tuple(Door(sides(one)[other]) for one, other in doors),
            floor=floor,
        )

    def _first_facing(self) -> Facing:
        """The one with the longest view."""

        def view(facing: Facing) -> int:
            here, length = self.entrance, 0
            while (beyond := ahead(here, facing)) in self.cut.ways[here]:
                here, length = beyond, length + 1
            return length

        return max(FACINGS, key=view)


def _facing(one: Square, other: Square) -> Facing:
    return next(each for each in FACINGS if ahead(one, each) == other)
