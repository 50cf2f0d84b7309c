"""An entry's earlier versions: who may read them, and which are kept."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import QuerySet

from fftable.campaigns.models import Membership
from fftable.journal.models import Note, Revision

# For shared and GM-only versions each, so that the GM's leave no trace in what a player sees.
ROOM = 50
NEWEST = 10
EACH_MEMBER = 3


def readable(member: Membership, note: Note) -> QuerySet[Revision]:
    """Newest first. `note` is one that the member may read."""
    found = note.revisions.order_by("-pk")
    return found if member.is_gm else found.filter(shared=True)


def stood(revision: Revision) -> timedelta:
    return revision.replaced - revision.edited


def keep(old: Note, until: datetime) -> None:
    """Past the room for them, the versions that stood for the shortest time go.

    The newest and each member's last few never do. So a flood of saves pushes out only itself.
    """
    copied = {name: getattr(old, name) for name in ("title", "text", "shared", "editor", "edited")}
    old.revisions.create(replaced=until, **copied)
    alike = list(old.revisions.filter(shared=old.shared).defer("text").order_by("-pk"))
    if len(alike) > ROOM:
        members = {str(each) for each in old.campaign.memberships.select_related("user")}
        spare = sorted(_spare(alike, members), key=stood)
        old.revisions.filter(pk__in=[each.pk for each in spare[: len(alike) - ROOM]]).delete()


def _spare(newest_first: list[Revision], members: set[str]) -> list[Revision]:
    counts, spare = Counter[str](), []
    for at, each in enumerate(newest_first):
        counts[each.editor] += 1
        if at >= NEWEST and (each.editor not in members or counts[each.editor] > EACH_MEMBER):
            spare.append(each)
    return spare
