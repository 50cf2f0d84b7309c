"""A campaign's maps and the ways to make one: for their own sake, or for one encounter."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns import log, subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.encounters import preparations
from fftable.encounters.models import PreparedEncounter
from fftable.maps import bringing, drafts, floors, library
from fftable.maps.forms import MapsForm
from fftable.maps.models import StoredMap
from fftable.pictures import albums, uploads
from fftable.web.beforehand import beforehand
from fftable.web.codes import new_code
from fftable.web.responses import go_to
from fftable.web.writes import Refused
from rules.grid import floor_editing, generating, mazes
from rules.grid.files import read_map
from rules.grid.floors import DEEPEST
from rules.grid.maps import Map
from rules.grid.mazes.styles import styles

_BLANKS = {"floor": ("New map", "."), "rock": ("New dungeon", "#")}
_FLOORS = ("first", "second", *_BLANKS)
# A larger one is listed without its walls, of which a list could otherwise hold millions.
_MOST_WALLS_LISTED = 600


def _prepared(campaign: Campaign, key: str) -> PreparedEncounter | None:
    return preparations.or_404(campaign, key) if key else None


@uploads.takes_pictures
def maps(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """With the `key` of an encounter, the map that is made or chosen goes to it."""
    _prepared(table_access_or_404(request, code, gm=True).campaign, key)
    bringing_one = request.method == "POST" and not MapsForm(request.POST).valid()["action"]
    brought = beforehand(lambda: bringing.sent(request) if bringing_one else None)
    access, notice = subpages.visit(request, code, partial(_make, key, brought), gm=True)
    if notice and not notice.refused:
        newest = library.saved(access.campaign).values_list("code", flat=True).last()
        return go_to(request, reverse("map", args=[code, key or newest]), notice)
    if notice and uploads.has_one(request):
        return go_to(request, request.path, notice)
    context = partial(_context, request, access.campaign, key)
    return subpages.show(
        request, access, "maps/shelf.html", context, notice, request.get_full_path()
    )


def _make(
    key: str,
    brought: Callable[[], bringing.Brought | None],
    request: HttpRequest,
    access: TableAccess,
) -> None:
    campaign, file = access.campaign, brought()
    new = file.stored(campaign.code) if file else _chosen(campaign, MapsForm(request.POST))
    if prepared := _prepared(campaign, key):
        preparations.require_maps(campaign)
        drafts.put_under(prepared, new)
    else:
        if new.floor:
            floors.require_floors(campaign)
        library.add(campaign, new)
        log.wake(campaign, players=[])


def _chosen(campaign: Campaign, form: MapsForm) -> Map:
    sent = form.valid()
    if row := library.saved(campaign).filter(code=sent["map"]).first():
        return row.battle_map
    if sent["floor"] in _FLOORS and sent["depth"]:
        return _floor(sent["floor"], sent["depth"], sent["seed"])
    if sent["size"] in generating.SIZES and sent["kind"] in generating.KINDS:
        return generating.generated(sent["kind"], sent["size"], sent["seed"])
    if sent["size"] in generating.SIZES and sent["kind"] in _BLANKS:
        return _blank(sent["kind"], sent["size"])
    raise Refused("Choose a map.")


def _blank(kind: str, size: str) -> Map:
    (name, mark), (width, height) = _BLANKS[kind], generating.SIZES[size]
    return Map(name, (mark * width,) * height)


def _floor(kind: str, depth: int, seed: str) -> Map:
    if kind in _BLANKS:
        return floor_editing.blank(depth, solid=kind == "rock")
    return mazes.from_seed(depth, f"{seed} {kind}")


def _in_brief(row: StoredMap) -> Map:
    many = len(row.map["walls"]) + len(row.map["doors"]) > _MOST_WALLS_LISTED
    return read_map(row.map | {"walls": [], "doors": []} if many else row.map)


def _context(request: HttpRequest, campaign: Campaign, key: str) -> dict[str, object]:
    asked = MapsForm(request.GET).valid()
    size = asked["size"] if asked["size"] in generating.SIZES else "small"
    seed = asked["seed"] or f"{campaign.code}{key}{library.saved(campaign).count()}"
    offers = {each: _blank(each, size) for each in _BLANKS}
    offers |= {each: generating.generated(each, size, seed) for each in generating.KINDS}
    rows = library.saved(campaign).reverse()
    depth = min(max(asked["depth"] or 1, 1), DEEPEST)
    kinds = _FLOORS if floors.has_floors(campaign) else ()
    return {
        "floors": {each: _floor(each, depth, seed) for each in kinds},
        "styles": styles().floors if kinds else (),
        "depth": depth,
        "plan": _prepared(campaign, key),
        "maps": [(each, _in_brief(each)) for each in rows],
        "pictures": set(albums.of(campaign.code).values_list("key", flat=True)),
        "offers": offers,
        "sizes": generating.SIZES,
        "size": size,
        "seed": seed,
        "next_seed": new_code(),
    }
