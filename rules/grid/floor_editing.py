"""What can be drawn on a floor of a maze. Whatever a stroke leaves inside rock is taken away."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from rules.errors import Unreadable
from rules.grid import cutting, editing
from rules.grid.editing import Stroke
from rules.grid.floors import (
    FACINGS,
    MAX_GROUPS,
    OPEN,
    SIDE,
    SOLID,
    Facing,
    Feature,
    FeatureKind,
    Floor,
    Gate,
    GateKind,
    astride,
    is_open,
    sides_along,
    turned,
)
from rules.grid.maps import Door, Map
from rules.grid.mazes.styles import style_at
from rules.grid.segments import Segment, sides
from rules.grid.squares import Square, square_name

_Built: TypeAlias = Literal["wall"] | Door | Gate


@dataclass(frozen=True)
class Sketch:
    """A floor, the stroke that is made on it, and what has been typed beside the tool."""

    map: Map
    floor: Floor
    stroke: Stroke
    text: str = ""
    key: str = ""
    foes: tuple[str, int] | None = None

    @property
    def first(self) -> Square:
        return editing.square_at(self.map, self.stroke[0])

    @property
    def last(self) -> Square:
        return editing.square_at(self.map, self.stroke[-1])

    @property
    def sides(self) -> list[Segment]:
        """A slanting line is straightened."""
        left, top, right, bottom = editing.line_of(self.map, self.stroke)
        level = right - left >= abs(bottom - top)
        return sides_along((left, top, right, top) if level else (left, top, left, bottom))

    def building(self, changes: Mapping[Segment, _Built | None]) -> Map:
        return _tidied(self.map, self.floor, {**self.map.sides, **changes})

    def having(self, features: Iterable[Feature]) -> Map:
        """Each takes the place of any of its kind on its square."""
        found = {(it.at, it.kind): it for it in (*self.floor.features, *features)}
        return replace(self.map, floor=replace(self.floor, features=tuple(found.values())))


def blank(depth: int, *, solid: bool) -> Map:
    rows = ((SOLID if solid else OPEN) * SIDE,) * SIDE
    floor = Floor(depth, (0, SIDE - 1), look=style_at(depth).look)
    return editing.marked(Map("New floor", rows, floor=floor), [floor.entrance], OPEN)


def _tidied(on: Map, floor: Floor, built: Mapping[Segment, _Built | None]) -> Map:
    kept = {at: it for at, it in built.items() if it and all(is_open(on, s) for s in astride(at))}
    features = (it for it in floor.features if is_open(on, it.at) and is_open(on, it.to or it.at))
    gates = (each for each in kept.values() if isinstance(each, Gate))
    return replace(
        on,
        walls=tuple(cutting.joined(at for at, each in kept.items() if each == "wall")),
        doors=tuple(Door(at) for at, each in kept.items() if each != "wall"),
        floor=replace(floor, gates=tuple(gates), features=tuple(features)),
    )


def paint(mark: str, it: Sketch, squares: Iterable[Square]) -> Map:
    """The stairs, up and down, are not buried."""
    spared = (it.floor.entrance, it.floor.stairs)
    painted = editing.marked(it.map, (each for each in squares if each not in spared), mark)
    return _tidied(painted, it.floor, it.map.sides)


def room(it: Sketch, squares: Iterable[Square]) -> Map:
    """It is dug out, cleared of walls and walled round. The doors round it are kept."""
    inside, built = set(squares), dict[Segment, _Built | None](it.map.sides)
    for beyond, side in (each for square in inside for each in sides(square).items()):
        built[side] = None if beyond in inside else it.map.sides.get(side, "wall")
    return _tidied(editing.marked(it.map, inside, OPEN), it.floor, built)


def wall(it: Sketch) -> Map:
    return it.building(dict.fromkeys(it.sides, "wall"))


def door(kind: GateKind | None, it: Sketch) -> Map:
    """A one-way door that is drawn again is turned round."""
    if not (places := [at for at in it.sides if all(is_open(it.map, s) for s in astride(at))]):
        raise Unreadable("A door needs an open square on each side.")

    def made(at: Segment) -> Door | Gate:
        if kind != "one-way":
            return Gate(at, kind, it.key if kind == "locked" else "") if kind else Door(at)
        old, usual = it.map.sides.get(at), FACINGS[at[0] == at[2]]
        towards: Facing = turned(old.towards, 2) if isinstance(old, Gate) and old.towards else usual
        return Gate(at, kind, towards=towards)

    return it.building({at: made(at) for at in places})


def entrance(it: Sketch) -> Map:
    """A tap on it turns the party."""
    facing = turned(it.floor.facing, it.last == it.floor.entrance)
    return replace(it.map, floor=replace(it.floor, entrance=it.last, facing=facing))


def stairs(it: Sketch) -> Map:
    return replace(it.map, floor=replace(it.floor, stairs=it.last))


def darken(it: Sketch, squares: Iterable[Square]) -> Map:
    new = (at for at in squares if is_open(it.map, at) and "dark" not in it.floor.on(at))
    return it.having(Feature(at, "dark") for at in new)


def toggle(kind: FeatureKind, it: Sketch) -> Map:
    if not (there := it.floor.on(it.last).get(kind)):
        return it.having([Feature(it.last, kind)])
    features = tuple(each for each in it.floor.features if each != there)
    return replace(it.map, floor=replace(it.floor, features=features))


def teleporter(it: Sketch) -> Map:
    if it.first == it.last:
        raise Unreadable("A teleporter needs two squares: its own, and then where it leads.")
    return it.having([Feature(it.first, "teleporter", it.last)])


def message(it: Sketch) -> Map:
    if not it.text:
        raise Unreadable("Write what the message says first.")
    return it.having([Feature(it.last, "message", text=it.text)])


def key(it: Sketch) -> Map:
    if not it.key:
        raise Unreadable("Name the key first, as its lock names it.")
    return it.having([Feature(it.last, "key", key=it.key)])


def fight(it: Sketch) -> Map:
    """The monsters join those who are there. With none chosen, they are all rolled in play."""
    there = it.floor.on(it.last).get("fight", Feature(it.last, "fight"))
    foes = dict((*there.foes, it.foes)) if it.foes else {}
    if len(foes) > MAX_GROUPS:
        raise Unreadable(f"The fight at {square_name(it.last)} can have {MAX_GROUPS} groups.")
    return it.having([replace(there, foes=tuple(foes.items()))])


def erase(it: Sketch) -> Map:
    """A tap beside a wall or a door takes that alone. The entrance can only be moved."""
    squares = set(editing.erased_squares(it.map, it.stroke))
    if editing.is_tap(it.stroke):
        lines = [] if squares else it.sides
    else:
        box = editing.box_of(it.map, it.stroke)
        lines = [at for at in it.map.sides if cutting.inside(at, box)]
    floor = replace(
        it.floor,
        stairs=None if it.floor.stairs in squares else it.floor.stairs,
        features=tuple(each for each in it.floor.features if each.at not in squares),
    )
    built = {**it.map.sides, **dict.fromkeys(lines)}
    return _tidied(editing.marked(it.map, squares, OPEN), floor, built)
