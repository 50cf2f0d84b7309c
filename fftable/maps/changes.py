"""What each of the editor's forms does to a draft."""

from dataclasses import replace

from django.http import QueryDict

from fftable.encounters.placing import Draft, Placed
from fftable.maps.forms import ANCHORS, GridForm, SettingsForm, SizeForm, StrokeForm
from fftable.pictures import albums
from fftable.web.writes import Refused
from rules.grid import aligning, editing, tools
from rules.grid.editing import Stroke
from rules.grid.maps import Picture
from rules.grid.squares import Square, square_name

TOOLS = {each.key: each for each in (*tools.BUILDING, *tools.GROUND)}
MONSTER = "monster"


def pixels_of(album: str, picture: Picture | None) -> tuple[int, int] | None:
    """None if there is no picture, or it has been deleted."""
    found = albums.of(album).filter(key=picture.key).first() if picture else None
    return (found.width, found.height) if found else None


def drawn(draft: Draft, data: QueryDict, album: str) -> Draft:
    form = StrokeForm(data)
    sent, on = form.valid(), draft.map
    key, _, monster = sent["tool"].partition(":")
    tool = TOOLS.get(key)
    stroke = form.stroke(on, tool.label, tool.gesture) if tool else form.stroke(on)
    if key == "match":
        picture, pixels = _picture(draft, album)
        return _aligned(draft, album, aligning.matched(picture, pixels, stroke))
    if not tool:
        return _with_monsters(draft, key, monster or sent["monster"], stroke)
    if tool is tools.ERASE:
        return _erased(draft, stroke)
    draw = tool.fill if tool.fill and form.fills else tool.draw
    return replace(draft, map=draw(on, stroke))


def _with_monsters(draft: Draft, key: str, monster: str, stroke: Stroke) -> Draft:
    """A drag that begins on a monster moves it, by the square at which it was taken hold of."""
    start, end = editing.square_at(draft.map, stroke[0]), editing.square_at(draft.map, stroke[-1])
    if key == "hide":
        return draft.hiding(_monster_at(draft, start))
    if key == MONSTER and not draft.standing_on(start):
        return draft.placing(monster, end)
    if key not in (MONSTER, "move"):
        raise Refused("Choose a tool.")
    held = _monster_at(draft, start)
    there = held.space.x + end[0] - start[0], held.space.y + end[1] - start[1]
    return draft if start == end else draft.moving(held, there)


def _monster_at(draft: Draft, square: Square) -> Placed:
    if not (found := draft.standing_on(square)):
        raise Refused(f"No monster is at {square_name(square)}.")
    return found


def _erased(draft: Draft, stroke: Stroke) -> Draft:
    """A tap on a monster leaves the ground under it."""
    if editing.is_tap(stroke) and (
        it := draft.standing_on(editing.square_at(draft.map, stroke[0]))
    ):
        return draft.removing(it)
    squares = set(editing.erased_squares(draft.map, stroke))
    while it := next((each for each in draft.placed if each.space.at in squares), None):
        draft = draft.removing(it)
    return replace(draft, map=editing.erase(draft.map, stroke))


def described(draft: Draft, data: QueryDict, album: str) -> Draft:
    return replace(draft, map=replace(draft.map, **SettingsForm(data).valid()))


def resized(draft: Draft, data: QueryDict, album: str) -> Draft:
    sent, on = SizeForm(data).valid(), draft.map
    share = ANCHORS[sent["anchor"]]
    shift = int((sent["width"] - on.width) * share), int((sent["height"] - on.height) * share)
    new = editing.resized(on, sent["width"], sent["height"], shift)
    return replace(draft.shifted(*shift), map=new)


def _picture(draft: Draft, album: str) -> tuple[Picture, tuple[int, int]]:
    picture = draft.map.picture
    if not (picture and (pixels := pixels_of(album, picture))):
        raise Refused("This map has no picture.")
    return picture, pixels


def _aligned(draft: Draft, album: str, grid: aligning.Grid) -> Draft:
    picture, pixels = _picture(draft, album)
    return replace(draft, map=aligning.aligned(draft.map, picture.key, pixels, grid))


def regridded(draft: Draft, data: QueryDict, album: str) -> Draft:
    sent, (width, _) = GridForm(data).valid(), _picture(draft, album)[1]
    return _aligned(draft, album, aligning.Grid(width / sent["across"], sent["left"], sent["top"]))


def unpictured(draft: Draft, data: QueryDict, album: str) -> Draft:
    return replace(draft, map=replace(draft.map, picture=None))


BY_ACTION = {
    "draw": drawn,
    "describe": described,
    "resize": resized,
    "align": regridded,
    "remove-picture": unpictured,
}
