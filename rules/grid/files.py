"""The map file, as parsed JSON or TOML. Its coordinates are in squares."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, Field, StrictBool, StrictInt, ValidationError

from rules.errors import Unreadable
from rules.grid.floor_files import FloorFile, as_floor, floor_keys, gate_keys, is_floor
from rules.grid.maps import MARGIN, MAX_SEGMENTS, MAX_SIDE, Door, Map, Picture, check_side
from rules.grid.marks import THEMES
from rules.grid.segments import UNIT, Segment

FORMAT, KIND = 1, "map"
MAX_NAME = 100
# A picture may overhang further, since a map may use one corner of it.
_PICTURE_MARGIN = 10 * MAX_SIDE

M = TypeVar("M", bound=BaseModel)

_Number: TypeAlias = Annotated[float, Field(strict=True, allow_inf_nan=False)]
_Line: TypeAlias = tuple[_Number, _Number, _Number, _Number]


class _Door(BaseModel):
    at: _Line
    open: StrictBool = False


class _Picture(BaseModel):
    key: str = Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")
    at: _Line


class _File(BaseModel):
    """Other keys are left for other readers, such as `FloorFile`."""

    format: Literal[1] = 1
    kind: Literal["map"] = "map"
    name: str = Field(default="Map", max_length=MAX_NAME)
    rows: list[str]
    walls: list[_Line] = []
    doors: list[_Door] = []
    theme: str = THEMES[0]
    start: list[tuple[StrictInt, StrictInt]] = Field(default=[], max_length=MAX_SIDE)
    fog: StrictBool = False
    picture: _Picture | None = None


def read_map(document: object) -> Map:
    """Raises `Unreadable`, naming the cause."""
    if not isinstance(document, dict):
        raise Unreadable("A map must be an object with `rows`.")
    lists = {key: len(value) for key, value in document.items() if isinstance(value, list | tuple)}
    check_segments(lists.get("walls", 0) + lists.get("doors", 0))
    check_side(lists.get("rows", 0), "rows")
    file = _parsed(_File, document)
    made = _plain(file)
    if not is_floor(document):
        return made
    doors = [_segment(each.at, "A door", made) for each in file.doors]
    return as_floor(made, _parsed(FloorFile, document), doors)


def _plain(file: _File) -> Map:
    if file.theme not in THEMES:
        raise Unreadable(f"The map's theme must be one of {', '.join(THEMES)}.")
    bare = Map(file.name, tuple(file.rows))
    for square in file.start:
        if fault := bare.why_not_stand(square):
            raise Unreadable(f"The party cannot start there: {fault}")
    walls = (_segment(it, f"Wall {at}", bare) for at, it in enumerate(file.walls, 1))
    doors = (
        Door(_segment(it.at, f"Door {at}", bare), it.open) for at, it in enumerate(file.doors, 1)
    )
    return Map(
        file.name,
        bare.rows,
        tuple(each for each in walls if each[:2] != each[2:]),
        tuple({each.at: each for each in doors if each.at[:2] != each.at[2:]}.values()),
        file.theme,
        tuple(dict.fromkeys(file.start)),
        file.fog,
        _picture(file.picture, bare) if file.picture else None,
    )


def _parsed(model: type[M], document: object) -> M:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Unreadable(
            f"In the map, {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None


def check_segments(count: int) -> None:
    if count > MAX_SEGMENTS:
        raise Unreadable(
            f"The map has {count:,} walls and doors. The limit is {MAX_SEGMENTS:,} segments."
        )


def _segment(line: _Line, name: str, on: Map, margin: int = MARGIN) -> Segment:
    for value, most in zip(line, (on.width, on.height) * 2, strict=True):
        if not -margin <= value <= most + margin:
            raise Unreadable(
                f"{name} reaches {value:g}, far off a map of {on.width} × {on.height}. "
                "Positions are in squares, not pixels."
            )
    x1, y1, x2, y2 = (round(each * UNIT) for each in line)
    return x1, y1, x2, y2


def _picture(picture: _Picture, on: Map) -> Picture:
    left, top, right, bottom = at = _segment(picture.at, "The picture", on, _PICTURE_MARGIN)
    if left >= right or top >= bottom:
        raise Unreadable(
            "The picture's `at` must be its top left and then its bottom right corner."
        )
    return Picture(picture.key, at)


def map_document(it: Map) -> dict[str, Any]:
    """The reverse of `read_map`."""
    gates = {each.at: each for each in it.floor.gates} if it.floor else {}
    document = {
        "format": FORMAT,
        "kind": KIND,
        "name": it.name,
        "rows": list(it.rows),
        "walls": [in_squares(each) for each in it.walls],
        "doors": [
            {"at": in_squares(each.at), "open": each.open, **gate_keys(gates.get(each.at))}
            for each in it.doors
        ],
        "theme": it.theme,
        "start": [list(each) for each in it.start],
        "fog": it.fog,
    }
    if it.picture:
        document["picture"] = {"key": it.picture.key, "at": in_squares(it.picture.at)}
    return document | floor_keys(it.floor) if it.floor else document


def in_squares(segment: Segment) -> list[float]:
    return [each / UNIT if each % UNIT else each // UNIT for each in segment]
