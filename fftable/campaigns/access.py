"""Who is at a table. To anyone else, it does not exist."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from fftable.accounts.access import user_or_404
from fftable.campaigns.models import Call, Campaign, Membership, PartyMember
from fftable.characters.models import Hero
from rules.core.actions import Viewer


def _locked() -> QuerySet[Campaign]:
    # A no-key lock, so that a sheet can add to the log while it holds its hero's lock.
    return Campaign.objects.select_for_update(of=("self",), no_key=True)


def lock_party(campaign: Campaign) -> None:
    """A sheet locks only its own hero, so a write to a table locks the campaign and then these.

    Whatever the write then reads of its heroes and their places holds until it commits.
    """
    heroes = Hero.objects.select_for_update(of=("self",)).filter(party_member__campaign=campaign)
    list(heroes.order_by("pk").values_list("pk"))


@dataclass(frozen=True)
class TableAccess:
    """A membership, for the length of one request."""

    membership: Membership

    @classmethod
    def of_spectator(cls, campaign: Campaign) -> "TableAccess":
        """For reading the table, or writing to it, on nobody's behalf."""
        return cls(Membership(campaign=campaign))

    @property
    def campaign(self) -> Campaign:
        return self.membership.campaign

    @property
    def is_gm(self) -> bool:
        return self.membership.is_gm

    @cached_property
    def party_members(self) -> list[PartyMember]:
        party_members = self.campaign.party_members.select_related("hero")
        return list(party_members.defer("hero__earlier", "hero__record", "hero__brought"))

    @property
    def heroes(self) -> list[Hero]:
        return [each.hero for each in self.party_members]

    @property
    def has_fighters(self) -> bool:
        return any(each.in_battle for each in self.heroes)

    @cached_property
    def memberships(self) -> list[Membership]:
        return list(self.campaign.memberships.select_related("user"))

    @cached_property
    def app(self) -> Membership | None:
        """The GM's seat, if the app has it."""
        organised = any(each.is_organiser for each in self.memberships)
        return next(each for each in self.memberships if each.is_gm) if organised else None

    @cached_property
    def calls(self) -> list[Call]:
        return list(self.campaign.calls.all())

    @cached_property
    def viewer(self) -> Viewer:
        return self.viewer_for(self.membership)

    @cached_property
    def left_to_players(self) -> frozenset[str]:
        """The heroes for whom a GM can act, but need not, as a player has them."""
        players = (each for each in self.memberships if self.is_gm and not each.is_gm)
        return frozenset(code for each in players for code in self.viewer_for(each).heroes)

    def viewer_for(self, member: Membership) -> Viewer:
        """An organiser also plays the heroes that nobody has taken."""
        owners = {member.user_id, *([self.app.user_id] if member.is_organiser and self.app else ())}
        own = (
            it for it in self.party_members if it.hero.owner_id in owners or it.is_lent_to(member)
        )
        return Viewer(member.is_gm, frozenset(each.hero.code for each in own))


def table_access_or_404(
    request: HttpRequest, code: str, *, gm: bool = False, manager: bool = False, lock: bool = False
) -> TableAccess:
    """With `lock`, call this in a transaction. The membership is read after the lock is won."""
    user = user_or_404(request)
    if lock:
        get_object_or_404(_locked().only("pk"), code=code, memberships__user=user)
    memberships = Membership.objects.select_related("campaign")
    member = get_object_or_404(memberships, campaign__code=code, user=user)
    member.user = user
    if (gm and not member.is_gm) or (manager and not member.manages):
        raise PermissionDenied("Only the GM can do that.")
    if lock:
        lock_party(member.campaign)
    return TableAccess(member)


def lock_campaign(**where: object) -> Campaign:
    campaign = get_object_or_404(_locked(), **where)
    lock_party(campaign)
    return campaign
