"""An activity in a campaign file: the steps that there is room for, and their blocks."""

from collections.abc import Sequence

from fftable.activities import store
from fftable.activities.models import Step
from fftable.archive import shapes
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES
from rules.core.activity import digests_in
from rules.core.combat.bounds import MAX_STATE

ROOM = 2 * MAX_STATE


def carried(campaign: Campaign, kind: str = BATTLES.KEY) -> list[Step]:
    """The last ones, oldest first."""
    step = store.newest(campaign.activities.filter(kind=kind))
    steps, counted, size = list[Step](), set[str](), 0
    while step and len(steps) <= shapes.MAX_UNDO_STEPS and size < ROOM:
        steps.insert(0, step)
        blocks = store.blocks_of(step.activity_id, set(digests_in(step.state)) - counted)
        counted.update(blocks)
        size += sum(len(each.encode()) for each in (step.state, *blocks.values()))
        step = step.back
    return steps


def blocks(steps: Sequence[Step]) -> list[dict[str, str]]:
    digests = {digest for each in steps for digest in digests_in(each.state)}
    found = store.blocks_of(steps[0].activity_id, digests)
    return [{"digest": digest, "text": text} for digest, text in found.items()]
