"""A person leaving every table, as their account is deleted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fftable.accounts.models import User
from fftable.campaigns import membership, roles
from fftable.campaigns.access import lock_party
from fftable.campaigns.models import Campaign, Membership
from fftable.characters.models import Hero
from rules.core.words import listed


@dataclass(frozen=True)
class Departure:
    """`obstacles` and `effects` are told first. `fftable.archive.departure` adds the bin."""

    user: User

    def lock(self) -> None:
        tables = Campaign.objects.filter(memberships__user=self.user).order_by("pk")
        for campaign in tables.select_for_update(of=("self",), no_key=True):
            lock_party(campaign)

    @cached_property
    def _others(self) -> dict[Membership, list[Membership]]:
        """Each of the person's memberships, and the other people at that table."""
        members = self.user.memberships.select_related("campaign").prefetch_related(
            "campaign__memberships"
        )
        return {
            member: [
                it
                for it in member.campaign.memberships.all()
                if it != member and not (it.is_gm and member.is_organiser)
            ]
            for member in members
        }

    @cached_property
    def _heroes(self) -> list[Hero]:
        return list(self.user.heroes.all())

    @property
    def obstacles(self) -> list[str]:
        needed = [
            f"You are the only GM of {member.campaign}, which has other members. "
            "Hand it over, or remove them, on its members page."
            for member, others in self._others.items()
            if member.is_gm and others and not any(each.is_gm for each in others)
        ]
        return needed + [
            f"{each} is in a battle. Wait until the GM has finished it, or leave that table."
            for each in self._heroes
            if each.in_battle
        ]

    @property
    def effects(self) -> list[str]:
        shared = [member for member, others in self._others.items() if others]
        kept = [hero for member in shared for hero in roles.campaigns_own(member)]
        groups: dict[str, Sequence[Hero | Campaign]] = {
            "Heroes deleted: {}.": [each for each in self._heroes if each not in kept],
            "Campaigns deleted, with all that is in them: {}.": [
                member.campaign for member, others in self._others.items() if not others
            ],
            "You leave {}. What you said and did stays there, under your name.": [
                member.campaign for member in shared
            ],
            "Heroes that stay with the GM: {}.": kept,
        }
        return [text.format(listed(map(str, rows))) for text, rows in groups.items() if rows]

    def carry_out(self) -> None:
        """Leaves every table that has other members."""
        for member in [member for member, others in self._others.items() if others]:
            if member.is_gm:
                roles.step_down(member)
            membership.remove(member)
