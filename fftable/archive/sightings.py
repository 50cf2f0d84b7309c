"""The bestiary in a campaign file."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from fftable.activities.models import Step
from fftable.archive import shapes
from fftable.campaigns.models import Campaign
from fftable.journal import bestiary
from fftable.journal.models import Sighting


def written(campaign: Campaign, steps: Sequence[Step]) -> Iterator[dict[str, object]]:
    """`steps` are those that the file has of the open battle, oldest first."""
    rows, afters = campaign.sightings.all(), [each.back_id or 0 for each in steps]
    undoable = rows.filter(battle=steps[0].activity_id) if steps else rows.none()
    yield from map(asdict, bestiary.beasts(rows.exclude(pk__in=undoable)))
    for each in undoable.values(
        "name", "seen", "met", "beaten", "numbers", "figure", "who", "after"
    ):
        fields = dict(each)
        del fields["after"]
        yield fields | {"step": bisect_left(afters, each["after"]) + 1}


def rows(campaign: Campaign, file: shapes.File) -> Iterator[Sighting]:
    """Call this once the file's battle is stored."""
    stored = Step.objects.filter(activity__campaign=campaign).order_by("pk")
    steps = list(stored.values_list("activity", "back"))
    if file.battle and file.battle.opening:
        del steps[0]
    for each in file.bestiary:
        row = Sighting(campaign=campaign, **each.model_dump(exclude={"step"}))
        if each.step:
            battle, back = steps[each.step - 1]
            row.battle, row.after = battle, back or 0
        yield row
