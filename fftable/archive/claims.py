"""Players taking up the seats of an imported campaign.

Anyone with the invitation can claim, so until a GM confirms it the heroes are only lent, which
keeps them at the table, and the seat's private lines stay with the GM.
"""

from django.db.models import QuerySet

from fftable.archive import ties
from fftable.archive.models import Vacancy
from fftable.campaigns import log, party
from fftable.campaigns.models import Membership, PartyMember
from fftable.web.writes import Notice, Refused


def waiting(vacancy: Vacancy) -> QuerySet[PartyMember]:
    """The places of its heroes that the claimant has, or else that a GM still keeps for it."""
    campaign = vacancy.campaign
    keepers = {"pk": vacancy.claimant_id} if vacancy.claimant_id else {"is_gm": True}
    return campaign.party_members.select_related("hero").filter(
        hero__code__in=list(vacancy.heroes),
        hero__owner__in=campaign.memberships.filter(**keepers).values("user"),
        ally=False,
    )


def _hand(vacancy: Vacancy, to: Membership, *, lent: bool) -> None:
    keys = list(waiting(vacancy).values_list("pk", flat=True))
    party.locked_heroes(vacancy.campaign).filter(party_member__in=keys).update(owner=to.user_id)
    PartyMember.objects.filter(pk__in=keys).update(lent=lent)
    PartyMember.objects.filter(pk__in=keys, borrower=to).update(borrower=None)


def claim(vacancy: Vacancy, member: Membership) -> Notice:
    if member.is_gm:
        raise Refused("A GM plays every hero already, and needs no other seat.")
    if vacancy.claimant_id:
        raise Refused(f"{vacancy.claimant} has claimed that seat. If that is wrong, ask the GM.")
    if other := Vacancy.objects.filter(claimant=member).first():
        raise Refused(f"You have claimed {other}'s seat. Ask the GM to undo that first.")
    _hand(vacancy, member, lent=True)
    vacancy.claimant = member
    vacancy.save(update_fields=["claimant"])
    ties.tie(member, vacancy.ties, ["borrowed"])
    log.announce(member.campaign, f"{member} claims {vacancy}'s seat.", "quiet")
    return Notice(f"You have {vacancy}'s seat.")


def _claimant(vacancy: Vacancy, seen: str) -> Membership:
    """`seen` is the key of the seat that the GM's page named, which may have changed since."""
    if not vacancy.claimant or str(vacancy.claimant_id) != seen:
        raise Refused("That claim has changed since you saw it, so nothing was done.")
    return vacancy.claimant


def undo(vacancy: Vacancy, seen: str) -> Notice:
    member, campaign = _claimant(vacancy, seen), vacancy.campaign
    _hand(vacancy, party.head_gm(campaign), lent=False)
    loans = campaign.party_members.filter(
        borrower=member, hero__code__in=vacancy.ties.get("borrowed", ())
    )
    loans.update(borrower=None)
    vacancy.claimant = None
    vacancy.save(update_fields=["claimant"])
    log.announce(campaign, f"{vacancy}'s seat is free again.", "quiet")
    return Notice(f"{member} no longer has {vacancy}'s seat.")


def confirm(vacancy: Vacancy, seen: str) -> Notice:
    member = _claimant(vacancy, seen)
    for party_member in waiting(vacancy):
        party_member.lent = vacancy.heroes[party_member.hero.code] and not member.is_gm
        party_member.save(update_fields=["lent"])
    ties.tie(member, vacancy.ties, ["said", "heard", "wrote"])
    vacancy.delete()
    log.wake(member.campaign)
    return Notice(f"{member} has {vacancy}'s seat for good.")


def close(vacancy: Vacancy) -> Notice:
    if vacancy.claimant_id:
        raise Refused(f"{vacancy.claimant} has claimed that seat. Undo the claim first.")
    vacancy.delete()
    log.wake(vacancy.campaign)
    return Notice(f"{vacancy}'s seat is closed, and its heroes stay with you.")
