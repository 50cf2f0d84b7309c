"""An entry shows a picture by naming its key, as in `![A caption](pic-…)`."""

from fftable.campaigns.models import Campaign, Membership
from fftable.journal.models import Revision
from fftable.pictures import albums
from fftable.web.writes import Refused
from rules.core.pictures import pictures_in


def with_picture(text: str, key: str) -> str:
    return f"{text}\n\n![]({key})".lstrip()


def is_shared(campaign: Campaign, key: str) -> bool:
    """Whether it is in an entry, or an earlier version of one, that the players may read."""
    notes = campaign.notes.filter(shared=True, binned=False)
    earlier = Revision.objects.filter(note__in=notes, shared=True)
    return any(each.filter(text__contains=key).exists() for each in (notes, earlier))


def admit(member: Membership, before: str, after: str) -> None:
    """Naming a picture shows it to the table, so a player may add only what they can see."""
    added = pictures_in(after) - pictures_in(before)
    drafts = albums.of(member.campaign.code).filter(key__in=added, drafter=member.user)
    others = set() if member.is_gm else added - {each.key for each in drafts}
    if stranger := next((it for it in sorted(others) if not is_shared(member.campaign, it)), ""):
        raise Refused(f"The journal has no picture {stranger}. Take it out, and upload your own.")
    drafts.update(drafter=None)
