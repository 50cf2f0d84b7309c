"""The keys that a floor of a maze adds to the map file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, Field, StrictInt, StringConstraints

from rules.errors import Unreadable
from rules.grid import cutting
from rules.grid.floor_checks import check_floor, check_grid, door_words
from rules.grid.floors import (
    DEEPEST,
    MAX_COUNT,
    MAX_FEATURES,
    MAX_GROUPS,
    MAX_TEXT,
    USUAL_WANDERING,
    Facing,
    Feature,
    FeatureKind,
    Floor,
    Gate,
    GateKind,
    Look,
    sides_along,
)
from rules.grid.maps import Door, Map
from rules.grid.segments import Segment

_Square: TypeAlias = tuple[StrictInt, StrictInt]
_Id: TypeAlias = Annotated[
    str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)
]


class _Gate(BaseModel):
    kind: Literal["plain", GateKind] = "plain"
    key: _Id | None = None
    towards: Facing | None = None


class _Foes(BaseModel):
    monster: _Id
    count: StrictInt = Field(default=1, ge=1, le=MAX_COUNT)


class _Feature(BaseModel):
    at: _Square
    kind: FeatureKind
    to: _Square | None = None
    text: str | None = Field(default=None, max_length=MAX_TEXT)
    key: _Id | None = None
    foes: list[_Foes] = Field(default=[], max_length=MAX_GROUPS)


class FloorFile(BaseModel):
    depth: StrictInt = Field(ge=1, le=DEEPEST)
    entrance: _Square
    facing: Facing = "north"
    stairs: _Square | None = None
    wandering: StrictInt = Field(default=USUAL_WANDERING, ge=0, le=100)
    look: Look = "brick"
    doors: list[_Gate] = []
    features: list[_Feature] = Field(default=[], max_length=MAX_FEATURES)


def is_floor(document: Mapping[str, object]) -> bool:
    """It takes both keys, since either alone may be another tool's."""
    return document.get("entrance") is not None and document.get("depth") is not None


def as_floor(on: Map, file: FloorFile, doors: Sequence[Segment]) -> Map:
    """`doors` are where the file's doors are, in its order. Each makes its own gap in a wall."""
    check_grid(replace(on, doors=tuple(map(Door, doors))))
    placed = {cutting.box_of(at[:2], at[2:]): it for at, it in zip(doors, file.doors, strict=True)}
    gates = tuple(filter(None, (_gate(*each) for each in placed.items())))
    features = tuple(map(_feature, file.features))
    floor = Floor(
        file.depth,
        file.entrance,
        file.facing,
        file.stairs,
        gates,
        features,
        file.wandering,
        file.look,
    )
    opened = {cutting.box_of(at[:2], at[2:]) for at in on.open_doors}
    walls = {each for line in on.walls for each in sides_along(line)} - set(placed)
    made = replace(
        on,
        walls=tuple(cutting.joined(walls)),
        doors=tuple(Door(at, at in opened) for at in placed),
        floor=floor,
    )
    check_floor(made, floor)
    return made


def _gate(at: Segment, door: _Gate) -> Gate | None:
    if door.kind != "plain":
        return Gate(at, door.kind, door.key or "", door.towards)
    if door.key or door.towards:
        needed = "locked" if door.key else "one-way"
        raise Unreadable(f"The door {door_words(at)} needs its `kind`, which is {needed}.")
    return None


def _feature(it: _Feature) -> Feature:
    foes = tuple((each.monster, each.count) for each in it.foes)
    return Feature(it.at, it.kind, it.to, (it.text or "").strip(), it.key or "", foes)


def _given(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def gate_keys(gate: Gate | None) -> dict[str, Any]:
    return _given(kind=gate.kind, key=gate.key, towards=gate.towards) if gate else {}


def feature_keys(it: Feature) -> dict[str, Any]:
    foes = [{"monster": monster, "count": count} for monster, count in it.foes]
    to = list(it.to or ())
    return _given(at=list(it.at), kind=it.kind, to=to, text=it.text, key=it.key, foes=foes)


def floor_keys(floor: Floor) -> dict[str, Any]:
    return {
        "depth": floor.depth,
        "entrance": list(floor.entrance),
        "facing": floor.facing,
        "stairs": list(floor.stairs) if floor.stairs else None,
        "wandering": floor.wandering,
        "look": floor.look,
        "features": [feature_keys(each) for each in floor.features],
    }
