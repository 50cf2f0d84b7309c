"""Messages that two members read, and nobody else: not even a GM."""

from fftable.campaigns.models import Entry, Membership
from fftable.live import relay
from fftable.web.writes import Refused
from rules.core.log import LogLine
from rules.core.words import as_number


def send(sender: Membership, to: str, text: str) -> None:
    """`to` is the key of a membership."""
    campaign = sender.campaign
    hearer = campaign.memberships.exclude(pk=sender.pk).filter(pk=as_number(to) or 0).first()
    if not hearer:
        raise Refused("Choose someone else at this table to whisper to.")
    entry = Entry(
        campaign=campaign,
        session=campaign.session,
        speaker=str(sender),
        confidant=sender,
        whispered_to=str(hearer),
        hearer=hearer,
    )
    entry.holding((LogLine(text, tone="whisper"),)).save()
    relay.wake_only(campaign.pk, (sender.user_id, hearer.user_id))
