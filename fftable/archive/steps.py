"""Which steps of the battle in progress a campaign file has room for."""

from fftable.archive import shapes
from fftable.campaigns.models import Campaign
from fftable.encounters import running
from fftable.encounters.models import Step
from rules.core.combat.bounds import MAX_STATE

ROOM = 5 * MAX_STATE


def carried(campaign: Campaign) -> list[Step]:
    """The last ones, oldest first."""
    steps, step, size = list[Step](), running.present(campaign), 0
    while step and len(steps) <= shapes.MAX_UNDO_STEPS and size < ROOM:
        steps.insert(0, step)
        size += len(step.state.encode())
        step = step.back
    return steps
