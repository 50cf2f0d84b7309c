"""A guest's seat passing to whoever they now are, by a rejoin link or a request that a GM grants.

A GM can play both parts, so nobody is ever signed in as the old guest. The seat moves, with what
belongs to its table or to no table. docs/guests.md gives the reasons.
"""

from django.db.models import ForeignObjectRel, Q

from fftable.accounts import names
from fftable.accounts.models import User
from fftable.archive.models import BinnedHero, FormerSeat, Vacancy
from fftable.campaigns import log, membership
from fftable.campaigns.models import Campaign, Membership, SeatRequest
from fftable.characters.models import Hero
from fftable.live import relay
from fftable.web.writes import Refused


def check_taker(member: Membership, own: Membership | None) -> None:
    """`own` is the seat that the taker has at this table already."""
    if own and own.is_gm:
        raise Refused(f"You are a GM of this table. The link is for {member} to open.")
    if own and own != member and own.is_organiser:
        raise Refused(f"You look after this table. The link is for {member} to open.")
    if own and own != member and Vacancy.objects.filter(claimant__in=(member, own)).count() > 1:
        raise Refused("Both seats have claimed an imported one. Ask the GM to settle that first.")


def take_over(member: Membership, user: User) -> None:
    """Call this with the campaign locked."""
    campaign = member.campaign
    member.user = lost = names.locked(member.user)
    user = names.locked(user)
    membership.check_returnable(member)
    own = campaign.memberships.filter(user=user).first()
    check_taker(member, own)
    if user.is_guest and not user.has_password and not user.memberships.exclude(campaign=campaign):
        names.rename(user, lost.name)
    if own and own != member:
        _merge(own, member)
    member.user, member.rejoin, member.rejoin_until = user, "", None
    member.save()
    names.make_distinct(user)
    _move_heroes(campaign, lost, user)
    SeatRequest.objects.filter(seat=member).update(declined=True)
    SeatRequest.objects.filter(seat__campaign=campaign, user=user).delete()
    relay.dismiss(campaign.pk, lost.pk)
    renamed = "" if user.name == lost.name else f", as {user}"
    log.announce(campaign, f"{lost} is back on another device{renamed}.", "quiet")


def _merge(spare: Membership, member: Membership) -> None:
    """For someone who came back under another name first, and has played since."""
    SeatRequest.objects.filter(seat=spare).delete()
    for pointer in Membership._meta.get_fields(include_hidden=True):
        if isinstance(pointer, ForeignObjectRel):
            rows = pointer.field.model._default_manager.filter(**{pointer.field.name: spare})
            rows.update(**{pointer.field.name: member})
    spare.delete()


def _move_heroes(campaign: Campaign, lost: User, user: User) -> None:
    """One at no table stays behind if it could be meant for another of the guest's tables."""
    games = {
        *lost.memberships.exclude(campaign=campaign).values_list("campaign__system", flat=True),
        *FormerSeat.objects.filter(user=lost).values_list("binned__campaign__system", flat=True),
    }
    spare = Q(party_member=None) & ~Q(system__in=games)
    Hero.objects.filter(Q(party_member__campaign=campaign) | spare, owner=lost).update(owner=user)
    for binned in BinnedHero.objects.filter(owner=lost):
        if binned.campaign_id == campaign.pk or binned.values["system"] not in games:
            binned.owner = user
            binned.save(update_fields=["owner"])
    campaign.party_members.filter(hero__owner=user, borrower__user=user).update(borrower=None)
