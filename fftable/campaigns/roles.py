"""Who runs a campaign. It always has one head GM, who may appoint second GMs."""

from django.db.models import Q, QuerySet

from fftable.campaigns import log, party
from fftable.campaigns.models import Membership
from fftable.characters.models import Hero
from fftable.live import relay
from fftable.web.writes import Refused


def appoint(by: Membership, seat: Membership) -> None:
    _check_heir(by, seat)
    if seat.is_gm:
        raise Refused(f"{seat} is a GM already.")
    _promote(seat, second=True)
    log.announce(by.campaign, f"{seat} is now a GM too.", "quiet")


def hand_over(by: Membership, seat: Membership) -> None:
    _check_heir(by, seat)
    _promote(seat, second=False)
    _demote(by)
    log.announce(by.campaign, f"{by} hands the campaign over to {seat}.", "quiet")


def step_down(seat: Membership) -> None:
    """The head GM's place goes to the second GM who has sat at the table longest."""
    heir = seat.campaign.seats.filter(is_gm=True).exclude(pk=seat.pk).first()
    if not heir:
        raise Refused("A campaign needs a GM. Hand it over, or appoint a second GM first.")
    if seat.is_head:
        _promote(heir, second=False)
    _demote(seat)
    log.announce(seat.campaign, f"{seat} steps down as GM.", "quiet")


def relieve(by: Membership, seat: Membership) -> None:
    _check_head(by)
    if not seat.is_second:
        raise Refused(f"{seat} is not a second GM.")
    _demote(seat)
    log.announce(by.campaign, f"{seat} is a player again.", "quiet")


def _check_head(by: Membership) -> None:
    if not by.is_head:
        raise Refused("Only the head GM can change who runs the campaign.")


def _check_heir(by: Membership, seat: Membership) -> None:
    _check_head(by)
    if seat == by:
        raise Refused("You run this campaign already.")
    if seat.user.is_guest:
        raise Refused(f"Running a campaign takes an account, and {seat} is a guest.")


def _promote(seat: Membership, *, second: bool) -> None:
    if not seat.is_gm:
        places = seat.campaign.places
        # An offered hero that a GM holds is free for anyone to take, and this one is taken.
        places.filter(hero__owner=seat.user_id).update(lent=False)
        places.filter(borrower=seat).update(borrower=None)
    _change(seat, gm=True, second=second)


def campaigns_own(seat: Membership) -> QuerySet[Hero]:
    """A member's heroes that stay with whoever runs the campaign.

    These are allies, heroes on offer, and those of an imported seat that nobody has claimed yet.
    """
    unclaimed = seat.campaign.vacancies.filter(claimant=None).values_list("heroes", flat=True)
    waiting = [code for heroes in unclaimed for code in heroes]
    theirs = Hero.objects.filter(owner=seat.user_id, place__campaign=seat.campaign_id)
    return theirs.filter(Q(place__ally=True) | Q(place__lent=True) | Q(code__in=waiting))


def _demote(seat: Membership) -> None:
    _change(seat, gm=False, second=False)
    campaigns_own(seat).update(owner=party.head_gm(seat.campaign).user_id)
    # They have seen every rejoin link, and one would give them that player's seat.
    seat.campaign.seats.update(rejoin="", rejoin_until=None)


def _change(seat: Membership, *, gm: bool, second: bool) -> None:
    """A stream's ticket names a role, so the member's pages must ask for new ones."""
    seat.is_gm, seat.is_second = gm, second
    seat.save(update_fields=["is_gm", "is_second"])
    relay.dismiss(seat.campaign_id, seat.user_id)
