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
_SEAT = ("user_id", "is_gm", "is_second", "rejoin", "rejoin_until")


@dataclass(frozen=True, slots=True)
class FormerPlace:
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


def _former(hero: Hero) -> FormerPlace:
    place, digests = hero.place, (_digest(hero), fighters.digest(hero))
    return FormerPlace(hero.code, str(hero), place.lent, place.ally, hero.waivers, *digests)


def delete(campaign: Campaign) -> Notice:
    """Call this with the campaign locked. Its heroes are free at once, even from a battle."""
    places = [
        _former(it) for it in locked_heroes(campaign).select_related("place").order_by("place")
    ]
    binned = BinnedCampaign.objects.create(
        campaign=campaign,
        name=campaign.name,
        values={name: getattr(campaign, name) for name in _LINKS},
        places=[asdict(each) for each in places],
    )
    for seat in campaign.seats.all():
        relay.dismiss(campaign.pk, seat.user_id)
        _vacate(binned, seat)
    relay.dismiss(campaign.pk, SPECTATOR)
    locked_heroes(campaign).update(in_battle=False)
    bringers = list(locked_heroes(campaign).exclude(brought=""))
    campaign.places.all().delete()
    for hero in bringers:
        homemade.leave(hero)
    SeatRequest.objects.filter(seat__campaign=campaign).delete()
    campaign.invitation = campaign.display = ""
    campaign.save(update_fields=_LINKS)
    return farewell(campaign)


def _vacate(binned: BinnedCampaign, seat: Membership) -> None:
    """A stand-in takes the seat, since deleting it would mean rewriting all of its log lines."""
    tied = {"seat": [seat.pk], **ties.of(seat, ["borrowed"])}
    binned.seats.create(ties=tied, **{name: getattr(seat, name) for name in _SEAT})
    seat.user, seat.rejoin, seat.rejoin_until = scrap.stand_in(), "", None
    seat.save()


def _reseat(campaign: Campaign, former: FormerSeat) -> Membership:
    """Release 0.1 deleted the seat, and kept the keys of all that pointed to it."""
    [key] = former.ties.get("seat", [None])
    seat = Membership(key, campaign=campaign, **{name: getattr(former, name) for name in _SEAT})
    seat.save()
    return seat


def restore(binned: BinnedCampaign) -> Notice:
    """Call this with the campaign locked. The notice says what could not be put back."""
    campaign, former = binned.campaign, list(binned.seats.all())
    Campaign.objects.filter(pk=campaign.pk).update(**binned.values)
    stand_ins = list(campaign.seats.values_list("user", flat=True))
    seats = {_reseat(campaign, each): each.ties for each in former if each.user_id}
    User.objects.filter(pk__in=stand_ins).delete()
    head = min((each for each in seats if each.is_gm), key=lambda each: each.is_second)
    Membership.objects.filter(pk=head.pk).update(is_second=False)
    news = list(_put_in_places(campaign, [FormerPlace(**each) for each in binned.places]))
    for seat, tied in seats.items():
        ties.tie(seat, tied)
    news += [
        f"Two members had the same name, so one is now {seat}."
        for seat in reversed(seats)
        if names.make_distinct(seat.user)
    ]
    if gone := len(former) - len(seats):
        news.append(f"It has {counted(gone, 'member')} fewer, whose account is deleted.")
    binned.delete()
    back = LogLine("The campaign is brought back.", public=True, tone="quiet")
    log.write(campaign, [back, *map(LogLine, news)])
    return Notice(" ".join((f"{campaign} is back.", *news)))


def _put_in_places(campaign: Campaign, places: list[FormerPlace]) -> Iterator[str]:
    step = BATTLES.present(campaign)
    fighting = step.state.heroes if step else frozenset()
    found = Hero.objects.filter(code__in=[each.code for each in places])
    # Waiting for one that is at another table could deadlock with that table's own writes.
    list(found.filter(place=None).select_for_update(of=("self",)).values_list("pk"))
    heroes, changed = {each.code: each for each in found}, []
    for place in places:
        hero, fights = heroes.get(place.code), place.code in fighting
        if not hero or (reason := _why_not_return(campaign, hero)):
            stand_in = " You play that hero for the rest of the battle." if fights else ""
            yield f"{place.name} is not back: {reason if hero else 'it is deleted'}.{stand_in}"
            continue
        if _digest(hero) != place.digest:
            out = fights and fighters.digest(hero) != place.at_stake
            changed += [hero] if out else []
            yield f"{hero} has changed meanwhile{', and so is out of the battle' if out else ''}."
        campaign.places.create(hero=hero, lent=place.lent, ally=place.ally)
        hero.waivers = place.waivers
        adopt(campaign, hero)
        hero.save()
    if step:
        fighters.settle(campaign, step, fighting - {each.code for each in changed})
    for hero in changed:
        running.withdraw(campaign, hero)


def _why_not_return(campaign: Campaign, hero: Hero) -> str:
    if not campaign.seats.filter(user=hero.owner_id).exists():
        return "its player is not a member"
    return "it is at another table" if hasattr(hero, "place") else ""
