"""Who runs a campaign. It always has one head GM, who may appoint second GMs."""

from fftable.campaigns import log, party
from fftable.campaigns.models import Seat
from fftable.live import relay
from fftable.web.writes import Refused


def appoint(by: Seat, seat: Seat) -> None:
    _check_heir(by, seat)
    if seat.is_gm:
        raise Refused(f"{seat} is a GM already.")
    _promote(seat, second=True)
    log.announce(by.campaign, f"{seat} is now a GM too.", "quiet")


def hand_over(by: Seat, seat: Seat) -> None:
    _check_heir(by, seat)
    _promote(seat, second=False)
    _demote(by)
    log.announce(by.campaign, f"{by} hands the campaign over to {seat}.", "quiet")


def step_down(seat: Seat) -> None:
    """The head GM's place goes to the second GM who has sat at the table longest."""
    heir = seat.campaign.seats.filter(is_gm=True).exclude(pk=seat.pk).first()
    if not heir:
        raise Refused("A campaign needs a GM. Hand it over, or appoint a second GM first.")
    if seat.is_head:
        _promote(heir, second=False)
    _demote(seat)
    log.announce(seat.campaign, f"{seat} steps down as GM.", "quiet")


def relieve(by: Seat, seat: Seat) -> None:
    _check_head(by)
    if not seat.is_second:
        raise Refused(f"{seat} is not a second GM.")
    _demote(seat)
    log.announce(by.campaign, f"{seat} is a player again.", "quiet")


def _check_head(by: Seat) -> None:
    if not by.is_head:
        raise Refused("Only the head GM can change who runs the campaign.")


def _check_heir(by: Seat, seat: Seat) -> None:
    _check_head(by)
    if seat == by:
        raise Refused("You run this campaign already.")
    if seat.user.is_guest:
        raise Refused(f"Running a campaign takes an account, and {seat} is a guest.")


def _promote(seat: Seat, *, second: bool) -> None:
    if not seat.is_gm:
        places = seat.campaign.places
        # An offered hero that a GM holds is free for anyone to take, and this one is taken.
        places.filter(hero__owner=seat.user_id).update(lent=False)
        places.filter(borrower=seat).update(borrower=None)
    _change(seat, gm=True, second=second)


def _demote(seat: Seat) -> None:
    """Allies and the heroes on offer are the campaign's, so they pass to whoever runs it."""
    _change(seat, gm=False, second=False)
    theirs = party.locked_heroes(seat.campaign).filter(owner=seat.user_id)
    heir = party.head_gm(seat.campaign)
    theirs.exclude(place__ally=False, place__lent=False).update(owner=heir.user_id)


def _change(seat: Seat, *, gm: bool, second: bool) -> None:
    """A stream's ticket names a role, so the member's pages must ask for new ones."""
    seat.is_gm, seat.is_second = gm, second
    seat.save(update_fields=["is_gm", "is_second"])
    relay.dismiss(seat.campaign_id, seat.user_id)
