"""Making a maze's view, which for a player holds only what the party knows."""

from dataclasses import replace
from functools import lru_cache

from rules.adventures.maze import chests, overrides
from rules.adventures.maze.here import BOONS, Here, reserves
from rules.adventures.maze.knowledge import Known, floor_of, known
from rules.adventures.maze.state import Survey
from rules.adventures.maze.views import Chart, Group, Jotting, Mark, MazeView, Sight, Sign
from rules.art import Figure
from rules.core.actions import Viewer
from rules.core.words import counted
from rules.grid import fog
from rules.grid.floors import is_open
from rules.grid.maps import Map
from rules.grid.squares import Square, square_name

_LABELS: dict[Sign, str] = {"up": "Stairs up", "down": "Stairs down", "dark": "Darkness"}


def _label(it: Known, square: Square, sign: Sign) -> str:
    if sign == "place":
        return it.places[square].label
    if sign == "message" and (square, "message") in it.spent:
        return it.floor.on(square)["message"].text
    if sign == "teleporter" and (outlet := it.outlet(square)):
        return f"Teleporter to {square_name(outlet)}"
    return _LABELS.get(sign, sign.capitalize())


@lru_cache(maxsize=64)
def _drawn(it: Known) -> Chart:
    signs = {square: it.sign(square) for square in it.seen}
    signs |= {at: "dark" for at, kind in it.found if kind == "dark" and at not in it.seen}
    sides = sorted(it.sides.items())
    return Chart(
        it.map.width,
        it.map.height,
        it.seen,
        tuple((at, face) for at, (face, _) in sides),
        tuple(Mark(at, sign, _label(it, at, sign)) for at, sign in sorted(signs.items()) if sign),
        (),
        None,
        None,
        tuple((at, facing) for at, (face, facing) in sides if face == "one-way"),
        it.walked,
        it.searched,
    )


@lru_cache(maxsize=32)
def _all_of(on: Map) -> Survey:
    floor = floor_of(on)
    return Survey(
        fog.packed(on, {each for each in on.ground if is_open(on, each)}),
        found=tuple((each.at, each.kind) for each in floor.features),
        tried=tuple(each.at for each in floor.gates),
    )


def _truth(here: Here) -> Chart:
    spent, steps = here.survey.spent, here.at.adventure.step
    survey = replace(_all_of(here.map), spent=spent, opened=here.survey.opened)
    chart = _drawn(known(here.map, survey, frozenset(), ()))
    marks = {each.at: each for each in chart.marks}
    for each in here.floor.features:
        mark = marks.get(each.at)
        if mark and mark.kind == ("lair" if each.kind == "fight" else each.kind):
            marks[each.at] = mark._replace(label=overrides.described(here, each))
    for _, spot, squares in here.live:
        label = spot.label or steps[spot.to].title
        marks |= {at: Mark(at, "place", label) for at in sorted(squares & chart.seen)}
    return replace(chart, marks=tuple(marks.values()), walked=here.known.walked)


def _foes(here: Here) -> tuple[Group, ...]:
    monsters, meeting = here.at.game.adventuring.monsters, here.delve.meeting
    groups = ((monsters[it.monster], it.count) for it in (meeting.foes if meeting else ()))
    return tuple(Group(it.shown or Figure(""), it.name, count) for it, count in groups)


def _boons(here: Here) -> tuple[str, ...]:
    lasting = {key: counted(left, "step") for key, left in here.delve.boons.items()}
    return tuple(f"{BOONS[key][0]}: {words}" for key, words in (lasting | here.constant).items())


def view(here: Here, viewer: Viewer) -> MazeView:
    at, delve, stand, home = here.at, here.delve, here.stand, here.home
    remarks = (it for it in delve.notebook.remarks if it.floor == here.key)
    notes = tuple(Jotting(it.at, it.author, it.text) for it in remarks)

    def placed(chart: Chart) -> Chart:
        return replace(chart, notes=notes, at=stand.at, facing=stand.facing)

    chart, message = _drawn(here.known), here.features.get("message")
    return MazeView(
        here.step.title if here.map.name == "Map" else here.map.name,
        here.depth,
        Sight(here.floor.look, tuple(sorted(here.visible.values())), here.reach, _foes(here)),
        replace(chart, notes=notes) if stand.lost else placed(chart),
        placed(_truth(here)) if viewer.gm else None,
        at.party.name(here.leader) if here.leader else "",
        _boons(here),
        delve.steps,
        delve.last,
        message.text if message else "",
        chests.view(at, viewer),
        len(home.path) if home else None,
        tuple(reserves(at).items()),
        tuple(filter(None, map(here.key_name, here.keys))),
        delve.meeting.surprise if delve.meeting else "",
    )
