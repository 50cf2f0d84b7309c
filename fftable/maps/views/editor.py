"""The editor. Each stroke is a form, laid on the map as it then stands, so none is ever stale."""

from functools import partial

from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from fftable.adventures import improvising
from fftable.campaigns import subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.encounters import preparations, running
from fftable.encounters.models import PreparedEncounter
from fftable.encounters.placing import Draft
from fftable.maps import changes, drafts, floors, library
from fftable.maps.drafts import Subject
from fftable.maps.forms import ANCHORS, ActionForm
from fftable.pictures import albums, carrying
from fftable.web.downloads import download
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Notice, Refused
from rules.core.combat.deployment import Deployment
from rules.files import maps
from rules.grid import aligning, floor_tools, tools
from rules.grid.floor_faults import Flaw, flaws
from rules.grid.floors import LOOKS, Floor
from rules.grid.maps import Map
from rules.grid.marks import THEMES
from rules.grid.squares import square_name

_HELD = ("tool", "monster", "count", "key")


def edit(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, partial(_write, key), gm=True)
    if notice and not notice.refused and (onward := _onward(request, access, key)):
        return go_to(request, onward, notice)
    subject = drafts.subject_or_404(access.campaign, key)
    # Without scripts the page is drawn afresh, and must be told which tool is in hand.
    plain = request.POST if notice and not is_htmx(request) else request.GET
    held = {name: plain[name][:200] for name in _HELD if name in plain}
    typed = request.POST if notice and notice.refused else {}
    draft = drafts.draft_of(subject)
    context = partial(_context, subject, draft, {"held": held, "typed": typed})
    page = "maps/floor.html" if draft.map.floor else "maps/editor.html"
    url = f"{request.path}?{urlencode(held)}" if held else ""
    return subpages.show(request, access, page, context, notice, url)


def _write(key: str, request: HttpRequest, access: TableAccess) -> Notice | None:
    campaign, action = access.campaign, ActionForm(request.POST).valid()["action"]
    subject = drafts.subject_or_404(campaign, key)
    draft = drafts.draft_of(subject)
    if (floor := draft.map.floor) and action not in ("undo", "redo", "keep"):
        if action == "delve":
            floors.require_floors(campaign)
            improvising.lead_in(access, subject.code)
            return None
        new = floors.changed(draft, floor, action, request.POST, campaign)
        return drafts.change(subject, draft, new)
    if change := changes.BY_ACTION.get(action):
        return drafts.change(subject, draft, change(draft, request.POST, campaign.code))
    heroes = access.heroes
    match action, subject:
        case "undo" | "redo", _:
            drafts.undo(subject, again=action == "redo")
        case "keep", _:
            return Notice(f"A copy is among your maps, as {library.add(campaign, draft.map)}.")
        case "fight" | "walk", PreparedEncounter() as prepared:
            codes = [each.code for each in preparations.fighters(prepared, heroes)]
            running.start_prepared(prepared, codes, exploring=action == "walk")
        case "walk", _:
            codes = [each.code for each in heroes if not each.sheet.unready]
            running.start(campaign, codes, (), deployment=Deployment(draft.map, exploring=True))
        case "no-map", PreparedEncounter() as prepared:
            return drafts.take_away(prepared, draft.map)
        case "encounter", _:
            drafts.put_under(
                PreparedEncounter(campaign=campaign, name=draft.map.name, saved=False), draft.map
            )
        case _:
            raise Refused("That cannot be done to a map.")
    return None


def _onward(request: HttpRequest, access: TableAccess, key: str) -> str:
    campaign, action = access.campaign, ActionForm(request.POST).valid()["action"]
    if action == "encounter" and (newest := campaign.prepared_encounters.last()):
        return reverse("map", args=[campaign.code, newest.code])
    if action == "no-map":
        return reverse("plan", args=[campaign.code, key])
    return campaign.get_absolute_url() if action in ("fight", "walk", "delve") else ""


def _context(subject: Subject, draft: Draft, form: dict[str, object]) -> dict[str, object]:
    steps, on = set(drafts.edits(subject).values_list("undone")), draft.map
    own = _of_a_floor(subject, on, on.floor) if on.floor else _of_a_map(subject, draft)
    undoing = {"can_undo": (False,) in steps, "can_redo": (True,) in steps}
    return form | own | undoing | {"subject": subject}


def _of_a_floor(subject: Subject, on: Map, floor: Floor) -> dict[str, object]:
    monsters = subject.campaign.game.adventuring.monsters
    strangers = [
        Flaw(f"The fight at {square_name(it.at)} has “{key}”, which this game lacks.", (it.at,))
        for it in floor.features
        for key, _ in it.foes
        if key not in monsters
    ]
    lying = {each.key for each in floor.features}
    elsewhere = dict.fromkeys(it.key for it in floor.gates if it.key and it.key not in lying)
    return {
        "map": on,
        "keys_elsewhere": elsewhere,
        "monsters": monsters,
        "flaws": flaws(on, elsewhere) + strangers,
        "building": floor_tools.BUILDING,
        "features": floor_tools.FEATURES,
        "looks": LOOKS,
    }


def _of_a_map(subject: Subject, draft: Draft) -> dict[str, object]:
    on, pixels = draft.map, changes.pixels_of(subject.campaign.code, draft.map.picture)
    return {
        "plan": subject if isinstance(subject, PreparedEncounter) else None,
        "draft": draft,
        "line_up": _line_up(draft),
        "building": tools.BUILDING,
        "grounds": [(each, Map("", (each.mark,), theme=on.theme)) for each in tools.GROUND],
        "themes": THEMES,
        "anchors": ANCHORS,
        "pixels": pixels,
        "grid": aligning.grid_of(on.picture, pixels) if on.picture and pixels else None,
        "sample": aligning.SAMPLE,
    }


def _line_up(draft: Draft) -> dict[str, int]:
    """How many of each of its monsters have no square."""
    waiting = {each.monster: 0 for each in draft.foes if each.monster in draft.monsters}
    for each in draft.foes:
        if each.monster in waiting:
            waiting[each.monster] += each.count - len(each.at)
    return waiting


def export(request: HttpRequest, code: str, key: str) -> FileResponse:
    campaign = table_access_or_404(request, code, gm=True).campaign
    on = drafts.draft_of(drafts.subject_or_404(campaign, key)).map
    picture = albums.of(code).filter(key=on.picture.key).first() if on.picture else None
    text = maps.write_file(on, carrying.written(picture) if picture else "")
    return download(f"{on.name}.json", text.encode(), "application/json")
