"""Who runs a campaign. It always has one head GM, who may appoint second GMs."""

from django.db.models import Q, QuerySet

from fftable.campaigns import log, party
from fftable.campaigns.models import Membership
from fftable.characters.models import Hero
from fftable.live import relay
from fftable.web.writes import Refused


def appoint(by: Membership, member: Membership) -> None:
    _check_heir(by, member)
    if member.is_gm:
        raise Refused(f"{member} is a GM already.")
    _promote(member, second=True)
    log.announce(by.campaign, f"{member} is now a GM too.", "quiet")


def hand_over(by: Membership, member: Membership) -> None:
    _check_heir(by, member)
    swap(by, member)
    log.announce(by.campaign, f"{by} hands the campaign over to {member}.", "quiet")


def swap(head: Membership, heir: Membership) -> None:
    _promote(heir, second=False)
    _demote(head)


def step_down(member: Membership) -> None:
    """The head GM's place goes to the second GM who has sat at the table longest."""
    heir = member.campaign.memberships.filter(is_gm=True).exclude(pk=member.pk).first()
    if not heir:
        raise Refused("A campaign needs a GM. Hand it over, or appoint a second GM first.")
    if member.is_head:
        _promote(heir, second=False)
    _demote(member)
    log.announce(member.campaign, f"{member} steps down as GM.", "quiet")


def relieve(by: Membership, member: Membership) -> None:
    _check_head(by)
    if not member.is_second:
        raise Refused(f"{member} is not a second GM.")
    _demote(member)
    log.announce(by.campaign, f"{member} is a player again.", "quiet")


def _check_head(by: Membership) -> None:
    if not by.is_head:
        raise Refused("Only the head GM can change who runs the campaign.")


def _check_heir(by: Membership, member: Membership) -> None:
    _check_head(by)
    if member == by:
        raise Refused("You run this campaign already.")
    if member.user.is_guest:
        raise Refused(f"Running a campaign takes an account, and {member} is a guest.")


def _promote(member: Membership, *, second: bool) -> None:
    if not member.is_gm:
        party_members = member.campaign.party_members
        # An offered hero that a GM holds is free for anyone to take, and this one is taken.
        party_members.filter(hero__owner=member.user_id).update(lent=False)
        party_members.filter(borrower=member).update(borrower=None)
    _change(member, gm=True, second=second)


def campaigns_own(member: Membership) -> QuerySet[Hero]:
    """A member's heroes that stay with whoever runs the campaign.

    These are allies, heroes on offer, and those of an imported seat that nobody has claimed yet.
    """
    unclaimed = member.campaign.vacancies.filter(claimant=None).values_list("heroes", flat=True)
    waiting = [code for heroes in unclaimed for code in heroes]
    theirs = Hero.objects.filter(owner=member.user_id, party_member__campaign=member.campaign_id)
    return theirs.filter(
        Q(party_member__ally=True) | Q(party_member__lent=True) | Q(code__in=waiting)
    )


def _demote(member: Membership) -> None:
    _change(member, gm=False, second=False)
    campaigns_own(member).update(owner=party.head_gm(member.campaign).user_id)
    # They have seen every rejoin link, and one would give them that player's seat.
    member.campaign.memberships.update(rejoin="", rejoin_until=None)


def _change(member: Membership, *, gm: bool, second: bool) -> None:
    """A stream's ticket names a role, so the member's pages must ask for new ones."""
    member.is_gm, member.is_second = gm, second
    member.save(update_fields=["is_gm", "is_second"])
    relay.dismiss(member.campaign_id, member.user_id)
