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
    """See `fftable.accounts.deleting.Departure`."""

    user: User

    def lock(self) -> None:
        tables = Campaign.objects.filter(seats__user=self.user).order_by("pk")
        for campaign in tables.select_for_update(of=("self",), no_key=True):
            lock_party(campaign)

    @cached_property
    def _others(self) -> dict[Membership, list[Membership]]:
        """Each of the person's seats, and who else sits at that table."""
        seats = self.user.seats.select_related("campaign").prefetch_related("campaign__seats")
        return {seat: [it for it in seat.campaign.seats.all() if it != seat] for seat in seats}

    @cached_property
    def _heroes(self) -> list[Hero]:
        return list(self.user.heroes.all())

    @property
    def obstacles(self) -> list[str]:
        needed = [
            f"You are the only GM of {seat.campaign}, which has other members. "
            "Hand it over, or remove them, on its members page."
            for seat, others in self._others.items()
            if seat.is_gm and others and not any(each.is_gm for each in others)
        ]
        return needed + [
            f"{each} is in a battle. Wait until the GM has finished it, or leave that table."
            for each in self._heroes
            if each.in_battle
        ]

    @property
    def effects(self) -> list[str]:
        shared = [seat for seat, others in self._others.items() if others]
        kept = [hero for seat in shared for hero in roles.campaigns_own(seat)]
        groups: dict[str, Sequence[Hero | Campaign]] = {
            "Heroes deleted: {}.": [each for each in self._heroes if each not in kept],
            "Campaigns deleted, with all that is in them: {}.": [
                seat.campaign for seat, others in self._others.items() if not others
            ],
            "You leave {}. What you said and did stays there, under your name.": [
                seat.campaign for seat in shared
            ],
            "Heroes that stay with the GM: {}.": kept,
        }
        return [text.format(listed(map(str, rows))) for text, rows in groups.items() if rows]

    def carry_out(self) -> None:
        """Leaves every table that has other members."""
        for seat in [seat for seat, others in self._others.items() if others]:
            if seat.is_gm:
                roles.step_down(seat)
            membership.remove(seat)
