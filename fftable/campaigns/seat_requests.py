"""A player who has lost their cookie asks for their seat, and a GM answers."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from fftable.accounts.models import User
from fftable.campaigns import log, membership
from fftable.campaigns.models import Campaign, Membership, SeatRequest
from fftable.live.hub import hub
from fftable.web.writes import Refused

LIFETIME = timedelta(minutes=15)
# For so long the asker's page can still say what became of a request.
REMEMBERED = timedelta(days=1)
MAX_FOR_SEAT = 3
MAX_FOR_TABLE = 10


@dataclass(frozen=True)
class Shown:
    """A request as a GM sees it. `connected` is whether the seat's present holder is."""

    code: str
    seat: str
    number: int
    account: str
    connected: bool


def _at(campaign: Campaign) -> QuerySet[SeatRequest]:
    """A GM's page asks at every change and seldom finds any, so their people are not joined in."""
    requests = SeatRequest.objects.filter(seat__campaign=campaign)
    return requests.prefetch_related("seat__user", "user")


def waiting(campaign: Campaign) -> QuerySet[SeatRequest]:
    return _at(campaign).filter(declined=False, created__gt=timezone.now() - LIFETIME)


def shown_to(member: Membership) -> list[Shown]:
    present = hub.present(member.campaign_id)
    return [
        Shown(
            code=each.code,
            seat=str(each.seat),
            number=each.number,
            account=str(each.user) if each.user.has_password else "",
            connected=each.seat.user_id in present,
        )
        for each in (waiting(member.campaign) if member.manages else ())
    ]


def made_by(user: User, campaign: Campaign) -> SeatRequest | None:
    return _at(campaign).filter(user=user).first()


def ask(member: Membership, user: User) -> None:
    """Call this with the campaign locked. It takes the place of the user's earlier request."""
    campaign = member.campaign
    membership.check_returnable(member)
    withdraw(user, campaign)
    _at(campaign).filter(created__lte=timezone.now() - REMEMBERED).delete()
    others = list(waiting(campaign))
    if len(others) >= MAX_FOR_TABLE or sum(it.seat == member for it in others) >= MAX_FOR_SEAT:
        raise Refused("Too many requests are waiting. Ask the GM to answer them, then try again.")
    unused = set(range(10, 100)) - {each.number for each in others}
    SeatRequest.objects.create(seat=member, user=user, number=secrets.choice(list(unused)))


def withdraw(user: User, campaign: Campaign) -> None:
    _at(campaign).filter(user=user).delete()
    log.wake(campaign, players=[])


def decline(asked: SeatRequest) -> None:
    asked.declined = True
    asked.save(update_fields=["declined"])
    log.wake(asked.seat.campaign, players=[])
