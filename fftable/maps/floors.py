"""Floors of a maze among a campaign's maps, and what each of their editor's forms does."""

from dataclasses import replace

from django.http import QueryDict

from fftable.campaigns.models import Campaign
from fftable.encounters.placing import Draft
from fftable.maps.forms import FloorForm, FloorStrokeForm
from fftable.web.codes import new_code
from fftable.web.writes import Refused
from rules.grid import floor_tools, mazes
from rules.grid.floor_checks import check_floor
from rules.grid.floor_editing import Sketch
from rules.grid.floors import Floor
from rules.grid.maps import Map


def has_floors(campaign: Campaign) -> bool:
    return campaign.game.adventuring.delving is not None


def require_floors(campaign: Campaign) -> None:
    if not has_floors(campaign):
        raise Refused(f"That is a floor of a maze, and {campaign.game.NAME} has no maze.")


def drawn(on: Map, floor: Floor, data: QueryDict, campaign: Campaign) -> Map:
    form = FloorStrokeForm(data)
    sent = form.valid()
    if not (tool := floor_tools.TOOLS.get(sent["tool"])):
        raise Refused("Choose a tool.")
    sketch = Sketch(on, floor, form.stroke(on, "wall or a door", tool.gesture), sent["text"])
    if tool.asks == "key":
        sketch = replace(sketch, key=form.key_id(floor))
    if tool.asks == "foes" and sent["monster"]:
        if sent["monster"] not in campaign.game.adventuring.monsters:
            raise Refused(f"There is no monster “{sent['monster'][:40]}”.")
        sketch = replace(sketch, foes=(sent["monster"], form.how_many()))
    return (tool.fill if tool.fill and form.fills else tool.draw)(sketch)


def described(on: Map, floor: Floor, data: QueryDict, campaign: Campaign) -> Map:
    sent = dict(FloorForm(data).valid())
    return replace(on, name=sent.pop("name"), floor=replace(floor, **sent))


def generated(on: Map, floor: Floor, data: QueryDict, campaign: Campaign) -> Map:
    return mazes.from_seed(floor.depth, new_code())


BY_ACTION = {"draw": drawn, "describe": described, "generate": generated}


def changed(draft: Draft, floor: Floor, action: str, data: QueryDict, campaign: Campaign) -> Draft:
    if action not in BY_ACTION:
        raise Refused("That cannot be done to a floor of a maze.")
    new = BY_ACTION[action](draft.map, floor, data, campaign)
    check_floor(new, new.floor or floor)
    return replace(draft, map=new)
