"""The map on the table: pointing at it, and its picture as far as it has been revealed."""

from threading import Condition

from cachetools import LRUCache, cached
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from fftable.activities import reels, store
from fftable.adventures import runs
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES
from fftable.pictures import albums, preparing
from fftable.table import map_stage
from fftable.table.page import table_action
from fftable.web.pictures import KEPT
from fftable.web.writes import Refused
from rules.adventures.views import DungeonView
from rules.core.actions import Viewer
from rules.core.combat.blows import Blow, Cue
from rules.core.combat.map_view import KnownMap, MapView
from rules.core.log import LogLine
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import read_square, square_name


@table_action()
def point(request: HttpRequest, access: TableAccess) -> None:
    """It is no step, and any square will do, so it tells nobody what is under the fog."""
    step = BATTLES.current(access)
    view, square = step.view(access.viewer), read_square(request.POST.get("square", ""))
    if not isinstance(view, MapView):
        raise Refused("This battle has no map to point at.")
    width, height = len(view.map.rows[0]), len(view.map.rows)
    if not (square and 0 <= square[0] < width and 0 <= square[1] < height):
        raise Refused(f"Point at a square from 0,0 to {width - 1},{height - 1}.")
    who, there, activity = str(access.membership), square_name(square), step.row.activity
    blow = Blow((LogLine(f"{who} points at {there}.", public=True),), (Cue("point", who, there),))
    for gm in (True, False):
        reels.add(activity, [blow], gm=gm)
    activity.save(update_fields=["reel", "public_reel"])
    log.wake(access.campaign)


@require_safe
def picture(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access = table_access_or_404(request, code)
    return _picture(access.campaign, Viewer(gm=access.is_gm), key)


@require_safe
def on_display(request: HttpRequest, secret: str, key: str) -> HttpResponse:
    return _picture(get_object_or_404(Campaign, display=secret), Viewer(), key)


def _map_on_table(campaign: Campaign, viewer: Viewer) -> KnownMap | DungeonView | None:
    table, row = TableAccess.of_spectator(campaign), store.on_table(campaign)
    if run := runs.shown(table, row):
        body = run.view(viewer).body
        return body if isinstance(body, DungeonView) else None
    step = BATTLES.present(campaign)
    view = step.view(viewer) if step else None
    return view.map if isinstance(view, MapView) else None


def _picture(campaign: Campaign, viewer: Viewer, key: str) -> HttpResponse:
    """A page that is behind is given the present picture, and may not keep it."""
    known = _map_on_table(campaign, viewer)
    if not (known and known.picture):
        raise Http404
    stored = get_object_or_404(albums.of(campaign.code), key=known.picture.key)
    shown = map_stage.revealed(known)
    if all(map(all, shown)):
        data = albums.file_of(stored)
    else:
        data = _cut(stored.album, stored.key, shown, known.picture.at)
    kept = KEPT if key == map_stage.picture_name(known) else "no-store"
    return HttpResponse(data, albums.type_of(data), headers={"Cache-Control": kept})


# Every watcher asks for the same one at once, and the others wait while the first makes it.
@cached(LRUCache(8), condition=Condition())
def _cut(album: str, key: str, shown: tuple[tuple[bool, ...], ...], at: Segment) -> bytes:
    data = albums.file_of(albums.of(album).get(key=key))
    return preparing.cut(data, shown, [each / UNIT for each in at])
