"""Deleting a campaign by taking away every way in, and putting those back."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from fftable.accounts import names
from fftable.accounts.models import User
from fftable.archive import scrap, ties
from fftable.archive.bin import farewell
from fftable.archive.models import BinnedCampaign, FormerSeat
from fftable.campaigns import log
from fftable.campaigns.models import Campaign, Membership, SeatRequest
from fftable.campaigns.party import adopt, locked_heroes
from fftable.characters import homemade
from fftable.characters.models import Hero
from fftable.encounters import fighters, running
from fftable.encounters.battles import BATTLES
from fftable.live import relay
from fftable.live.tickets import SPECTATOR
from fftable.web.writes import Notice
from rules.core.log import LogLine
from rules.core.words import counted
from rules.files.characters import write_character

_LINKS = ("invitation", "display")
_MEMBERSHIP = ("user_id", "is_gm", "is_second", "is_organiser", "rejoin", "rejoin_until")


@dataclass(frozen=True, slots=True)
class FormerPartyMember:
    """The `waivers` were this table's.

    `digest` tells whether the hero has changed since, and `at_stake` whether a battle would care.
    """

    code: str
    name: str
    lent: bool
    ally: bool
    waivers: list[str]
    digest: str
    at_stake: str = ""


def _digest(hero: Hero) -> str:
    text = json.dumps(write_character(hero.character), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _former(hero: Hero) -> FormerPartyMember:
    party_member, digests = hero.party_member, (_digest(hero), fighters.digest(hero))
    return FormerPartyMember(
        hero.code, str(hero), party_member.lent, party_member.ally, hero.waivers, *digests
    )


def delete(campaign: Campaign) -> Notice:
    """Call this with the campaign locked. Its heroes are free at once, even from a battle."""
    party_members = [
        _former(it)
        for it in locked_heroes(campaign).select_related("party_member").order_by("party_member")
    ]
    binned = BinnedCampaign.objects.create(
        campaign=campaign,
        name=campaign.name,
        values={name: getattr(campaign, name) for name in _LINKS},
        places=[asdict(each) for each in party_members],
    )
    for member in campaign.memberships.all():
        relay.dismiss(campaign.pk, member.user_id)
        _vacate(binned, member)
    relay.dismiss(campaign.pk, SPECTATOR)
    locked_heroes(campaign).update(in_battle=False)
    bringers = list(locked_heroes(campaign).exclude(brought=""))
    campaign.party_members.all().delete()
    for hero in bringers:
        homemade.leave(hero)
    SeatRequest.objects.filter(seat__campaign=campaign).delete()
    campaign.invitation = campaign.display = ""
    campaign.save(update_fields=_LINKS)
    return farewell(campaign)


def _vacate(binned: BinnedCampaign, member: Membership) -> None:
    """A stand-in takes the seat, since deleting it would mean rewriting all of its log lines."""
    tied = {"seat": [member.pk], **ties.of(member, ["borrowed"])}
    binned.seats.create(ties=tied, **{name: getattr(member, name) for name in _MEMBERSHIP})
    member.user, member.rejoin, member.rejoin_until = scrap.stand_in(), "", None
    member.save()


def _restore_membership(campaign: Campaign, former: FormerSeat) -> Membership:
    """Release 0.1 deleted the seat, and kept the keys of all that pointed to it."""
    [key] = former.ties.get("seat", [None])
    member = Membership(
        key, campaign=campaign, **{name: getattr(former, name) for name in _MEMBERSHIP}
    )
    member.save()
    return member


def restore(binned: BinnedCampaign) -> Notice:
    """Call this with the campaign locked. The notice says what could not be put back."""
    campaign, former = binned.campaign, list(binned.seats.all())
    Campaign.objects.filter(pk=campaign.pk).update(**binned.values)
    stand_ins = list(campaign.memberships.values_list("user", flat=True))
    members = {_restore_membership(campaign, each): each.ties for each in former if each.user_id}
    User.objects.filter(pk__in=stand_ins).delete()
    head = min((each for each in members if each.is_gm), key=lambda each: each.is_second)
    Membership.objects.filter(pk=head.pk).update(is_second=False)
    news = list(_return_party(campaign, [FormerPartyMember(**each) for each in binned.places]))
    for member, tied in members.items():
        ties.tie(member, tied)
    news += [
        f"Two members had the same name, so one is now {member}."
        for member in reversed(members)
        if names.make_distinct(member.user)
    ]
    if gone := len(former) - len(members):
        news.append(f"It has {counted(gone, 'member')} fewer, whose account is deleted.")
    binned.delete()
    back = LogLine("The campaign is brought back.", public=True, tone="quiet")
    log.write(campaign, [back, *map(LogLine, news)])
    return Notice(" ".join((f"{campaign} is back.", *news)))


def _return_party(campaign: Campaign, party_members: list[FormerPartyMember]) -> Iterator[str]:
    step = BATTLES.present(campaign)
    fighting = step.state.heroes if step else frozenset()
    found = Hero.objects.filter(code__in=[each.code for each in party_members])
    # Waiting for one that is at another table could deadlock with that table's own writes.
    list(found.filter(party_member=None).select_for_update(of=("self",)).values_list("pk"))
    heroes, changed = {each.code: each for each in found}, []
    for party_member in party_members:
        hero, fights = heroes.get(party_member.code), party_member.code in fighting
        if not hero or (reason := _why_not_return(campaign, hero)):
            stand_in = " You play that hero for the rest of the battle." if fights else ""
            cause = reason if hero else "it is deleted"
            yield f"{party_member.name} is not back: {cause}.{stand_in}"
            continue
        if _digest(hero) != party_member.digest:
            out = fights and fighters.digest(hero) != party_member.at_stake
            changed += [hero] if out else []
            yield f"{hero} has changed meanwhile{', and so is out of the battle' if out else ''}."
        campaign.party_members.create(hero=hero, lent=party_member.lent, ally=party_member.ally)
        hero.waivers = party_member.waivers
        adopt(campaign, hero)
        hero.save()
    if step:
        fighters.settle(campaign, step, fighting - {each.code for each in changed})
    for hero in changed:
        running.withdraw(campaign, hero)


def _why_not_return(campaign: Campaign, hero: Hero) -> str:
    if not campaign.memberships.filter(user=hero.owner_id).exists():
        return "its player is not a member"
    return "it is at another table" if hasattr(hero, "party_member") else ""
