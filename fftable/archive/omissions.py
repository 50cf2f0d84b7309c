"""What a campaign file leaves out, to be told before it is made."""

from collections.abc import Iterator

from fftable.archive import notes, restoring
from fftable.archive.steps import carried
from fftable.campaigns.models import Membership
from rules.core.words import abridged_list, counted

_MOST_NAMED = 10


def omissions(gm: Membership, lines_left_out: int) -> Iterator[str]:
    """Whether others have whispered is their secret, so that sentence never varies."""
    if lines_left_out:
        yield f"The oldest {counted(lines_left_out, 'line')} of the log, for lack of room."
    yield "Whispers that you neither sent nor received."
    if deleted := list(_deleted(gm)):
        names = abridged_list(deleted, _MOST_NAMED)
        yield f"What is in Recently deleted: {names}. Bring it back first to take it along."
    if versions := len(notes.revisions_left_out(gm.campaign)):
        yield f"{counted(versions, 'earlier version')} of journal entries, for lack of room."
    for kind in ("adventure", "battle"):
        if (steps := carried(gm.campaign, kind)) and steps[0].back_id:
            kept = counted(len(steps) - 1, "step")
            yield f"Undo further back than the last {kept} of the {kind}."
    if gm.campaign.activities.filter(open=False).exists():
        yield "The boards and stat blocks of finished battles. Their lines in the log are kept."
    yield "Heroes who are not at this table."
    yield (
        "Accounts, passwords and links. Each player joins the copy by a new invitation and "
        "claims their seat, and whoever imports it is its only GM."
    )


def _deleted(gm: Membership) -> Iterator[str]:
    for kind in restoring.KINDS:
        yield from kind.of(gm.user).filter(campaign=gm.campaign).values_list("name", flat=True)
