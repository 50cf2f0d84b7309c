"""Where a campaign stands, as plain data to record and to compare."""

import json

from fftable.adventures import runs
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from fftable.pictures.models import Copy
from rules.adventures.maze.views import MazeView
from rules.core.actions import GM


def gm_of(campaign):
    return TableAccess(campaign.memberships.get(is_gm=True))


def hit_points(campaign):
    return {it.name: it.gauges[0].value for it in BATTLES.present(campaign).state.view(GM).rows}


def _maze(view):
    return {
        "floor": [view.name, view.depth],
        "party": [view.chart.at, view.chart.facing, view.steps],
        "seen": sorted(view.chart.seen),
        "notes": [each.text for each in view.chart.notes],
        "sides": sorted(view.truth.sides),
    }


def standing(campaign):
    """Of one that is in an adventure, which a battle on a map may have interrupted."""
    albums = [campaign.code, *campaign.party_members.values_list("hero__code", flat=True)]
    copies = Copy.objects.filter(picture__album__in=albums)
    found = {
        "heroes": {str(it.hero): it.hero.character.play for it in gm_of(campaign).party_members},
        "pictures": sorted([it.picture.use, it.size, it.picture.width] for it in copies),
        "maps": sorted(each.name for each in campaign.maps.all()),
    }
    if battle := BATTLES.on_table(gm_of(campaign)):
        tokens = battle.state.view(GM).tokens
        found |= {"hit points": hit_points(campaign), "squares": sorted(it.at for it in tokens)}
    else:
        view = runs.current(gm_of(campaign)).state.view(GM)
        found |= {"step": view.title} | (
            _maze(view.body) if isinstance(view.body, MazeView) else {}
        )
    return json.loads(json.dumps(found))
