"""A table whose GM is the app.

A stand-in that nobody can sign in as holds the GM's seat, so every person there is a player and
is kept from the GM's secrets as any player is. One of them, the organiser, looks after the table.
"""

from fftable.accounts.models import User
from fftable.campaigns import log, roles
from fftable.campaigns.models import Membership
from fftable.web.writes import Refused

NAME = "The app"


def seat(gm: Membership) -> None:
    """The only GM becomes the organiser. Their allies and the heroes on offer go to the app."""
    campaign = gm.campaign
    if campaign.memberships.filter(is_gm=True).exclude(pk=gm.pk).exists():
        raise Refused("The app can be the GM only where there is no second GM.")
    app = campaign.memberships.create(user=User.objects.create_guest(NAME), is_gm=True)
    roles.swap(gm, app)
    _set_organiser(gm, organises=True)
    # Nobody will be able to open it.
    campaign.general_store = True
    campaign.save(update_fields=["general_store"])
    log.announce(campaign, "The app is the GM.", "quiet")


def take_over(organiser: Membership) -> None:
    campaign = organiser.campaign
    if not organiser.is_organiser:
        raise Refused("The app is not the GM here.")
    if organiser.user.is_guest:
        raise Refused("Running a campaign takes an account, and you are a guest.")
    app = campaign.memberships.get(is_gm=True)
    roles.swap(app, organiser)
    _set_organiser(organiser, organises=False)
    app.user.delete()
    log.announce(campaign, f"{organiser} takes over as the GM.", "quiet")


def pass_on(organiser: Membership) -> None:
    """To whoever has sat at the table longest."""
    heir = organiser.campaign.memberships.filter(is_gm=False).exclude(pk=organiser.pk).first()
    if not heir:
        raise Refused("You are the only one at this table. Delete it instead, under Members.")
    _set_organiser(organiser, organises=False)
    _set_organiser(heir, organises=True)
    log.announce(heir.campaign, f"{heir} looks after the table.", "quiet")


def _set_organiser(member: Membership, *, organises: bool) -> None:
    member.is_organiser = organises
    member.save(update_fields=["is_organiser"])
