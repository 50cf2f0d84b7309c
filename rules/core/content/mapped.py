"""Encounters with a map, for a game that has them."""

import json
from functools import cached_property
from typing import Annotated, Any, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from rules.core.combat.deployment import Deployment
from rules.core.content.entries import Encounter, Id, Strict
from rules.core.pictures import checked_key
from rules.core.words import counted
from rules.errors import Unreadable
from rules.grid import floors
from rules.grid.files import in_squares, map_document, read_map
from rules.grid.floor_files import feature_keys, gate_keys
from rules.grid.floor_plans import ENTRANCE, STAIRS, Plan, read_plan
from rules.grid.maps import MAX_SIDE, Map
from rules.grid.marks import THEMES
from rules.grid.segments import UNIT
from rules.grid.squares import Square

_Line: TypeAlias = tuple[int, int, int, int]


class TracedDoor(Strict):
    at: _Line
    open: bool = False


class WrittenDoor(TracedDoor):
    kind: floors.GateKind | None = None
    key: Id | None = None
    towards: floors.Facing | None = None


class Guards(Strict):
    monster: Id
    count: int = Field(default=1, ge=1, le=floors.MAX_COUNT)


class WrittenFeature(Strict):
    """It is `at` a square, or `on` every square of the plan that has that label."""

    kind: floors.FeatureKind
    at: Square | None = None
    on: str | None = None
    to: Square | None = None
    to_label: str | None = None
    text: str | None = Field(default=None, max_length=floors.MAX_TEXT)
    key: Id | None = None
    foes: tuple[Guards, ...] = Field(default=(), max_length=floors.MAX_GROUPS)

    def placed(self, plan: Plan) -> list[dict[str, Any]]:
        for label in filter(None, (self.on, self.to_label)):
            if label not in plan.labels:
                raise Unreadable(f"A {self.kind} names the label “{label}”, which no square has.")
        if bool(self.at) == bool(self.on):
            raise Unreadable(f"A {self.kind} needs either `at` or `on`.")
        own = self.model_dump() | {"to": plan.only(self.to_label) if self.to_label else self.to}
        return [own | {"at": at} for at in (plan.labels[self.on] if self.on else [self.at])]


class TracedPicture(Strict):
    key: Annotated[str, AfterValidator(checked_key)]
    at: _Line


class Tracing(Strict):
    """A picture, and the walls and doors that are off the grid. In hundredths of a square."""

    picture: TracedPicture | None = None
    walls: tuple[_Line, ...] = ()
    doors: tuple[TracedDoor, ...] = ()


class WrittenMap(Strict):
    """As in a map file, but its own walls and doors run from corner to corner.

    With an `entrance` it is a floor of a maze. A floor's `plan` is a drawing in place of `rows`
    and `walls`, whose numbered locks are for its `keys`. `doors` and `features` add to it.
    """

    name: str = "Map"
    theme: str = THEMES[0]
    rows: tuple[str, ...] = ()
    walls: tuple[_Line, ...] = ()
    doors: tuple[WrittenDoor, ...] = ()
    start: tuple[Square, ...] = ()
    fog: bool = False
    traced: Tracing = Tracing()
    plan: str | None = None
    keys: tuple[Id, ...] = Field(default=(), max_length=floors.MAX_KEYS)
    depth: int = Field(default=1, ge=1, le=floors.DEEPEST)
    entrance: Square | None = None
    facing: floors.Facing = "north"
    stairs: Square | None = None
    wandering: int = Field(default=floors.USUAL_WANDERING, ge=0, le=100)
    look: floors.Look = "brick"
    features: tuple[WrittenFeature, ...] = Field(default=(), max_length=floors.MAX_FEATURES)

    @cached_property
    def read(self) -> Map:
        own, traced = self.model_dump(exclude_none=True), self.traced
        own["walls"] += tuple(map(in_squares, traced.walls))
        own["doors"] += tuple({"at": in_squares(it.at), "open": it.open} for it in traced.doors)
        if traced.picture:
            own["picture"] = {"key": traced.picture.key, "at": in_squares(traced.picture.at)}
        return read_map(own | self._floor(own))

    def _floor(self, own: dict[str, Any]) -> dict[str, Any]:
        plan = read_plan(self.plan, self.keys) if self.plan else Plan(())
        entrance, stairs = self.entrance or plan.only(ENTRANCE), self.stairs or plan.only(STAIRS)
        if not entrance and (
            self.plan or stairs or self.features or any(it.kind for it in self.doors)
        ):
            raise Unreadable(f"A floor of a maze needs an `entrance`, or “{ENTRANCE}” in its plan.")
        if self.plan and self.rows:
            raise Unreadable("A floor has either a `plan` or `rows`.")
        given = [it for each in self.features for it in each.placed(plan)]
        taken = {(it["at"], it["kind"]) for it in given}
        shown = [feature_keys(it) for it in plan.features if (it.at, it.kind) not in taken]
        doors = ({"at": in_squares(at), **gate_keys(it)} for at, it in plan.doors.items())
        return {
            "rows": plan.rows if self.plan else self.rows,
            "walls": (*map(in_squares, plan.walls), *own["walls"]),
            "doors": (*doors, *own["doors"]),
            "entrance": entrance,
            "stairs": stairs,
            "features": shown + given,
        }

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        try:
            _ = self.read
        except Unreadable as error:
            raise ValueError(str(error)) from None
        return self


def _no_floor(it: WrittenMap) -> WrittenMap:
    try:
        it.read.require_ground()
    except Unreadable as error:
        raise ValueError(str(error)) from None
    return it


# For a battle or a dungeon.
GroundMap: TypeAlias = Annotated[WrittenMap, AfterValidator(_no_floor)]


def _on_the_grid(line: _Line) -> _Line | None:
    x1, y1, x2, y2 = (each // UNIT for each in line)
    fits = all(each % UNIT == 0 and 0 <= each <= MAX_SIDE * UNIT for each in line)
    return (x1, y1, x2, y2) if fits else None


def written_map(it: Map) -> WrittenMap:
    """The reverse of `WrittenMap.read`."""
    if it.floor:
        keys = {k: v for k, v in map_document(it).items() if k in WrittenMap.model_fields}
        return WrittenMap.model_validate_json(json.dumps(keys | {"name": it.name[:80]}))
    doors = [(each, _on_the_grid(each.at)) for each in it.doors]
    return WrittenMap(
        name=it.name[:80],
        theme=it.theme,
        rows=it.rows,
        walls=tuple(filter(None, map(_on_the_grid, it.walls))),
        doors=tuple(WrittenDoor(at=at, open=each.open) for each, at in doors if at),
        start=it.start,
        fog=it.fog,
        traced=Tracing(
            picture=TracedPicture(key=it.picture.key, at=it.picture.at) if it.picture else None,
            walls=tuple(each for each in it.walls if not _on_the_grid(each)),
            doors=tuple(TracedDoor(at=each.at, open=each.open) for each, at in doors if not at),
        ),
    )


class MappedEncounter(Encounter):
    """It can be played without its map too."""

    map: GroundMap | None = None

    @property
    def deployment(self) -> Deployment | None:
        return Deployment(self.map.read) if self.map else None

    @model_validator(mode="after")
    def _no_square_is_spare(self) -> Self:
        for each in self.foes:
            if len(each.at) > each.count:
                squares = counted(len(each.at), "square")
                raise ValueError(f"{each.monster} has {squares} for {each.count} to stand on")
        return self
