"""Who is at a table. To anyone else, it does not exist."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from fftable.accounts.access import user_or_404
from fftable.campaigns.models import Campaign, Place, Seat
from rules.shapes.actions import Viewer


@dataclass(frozen=True)
class Sitting:
    """A member's seat for the length of one request."""

    seat: Seat

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    @cached_property
    def places(self) -> list[Place]:
        return list(
            self.campaign.places.select_related("hero").defer("hero__earlier", "hero__record")
        )

    @cached_property
    def viewer(self) -> Viewer:
        return self.viewer_for(self.seat)

    def viewer_for(self, seat: Seat) -> Viewer:
        own = (it for it in self.places if it.hero.owner_id == seat.user_id or it.is_lent_to(seat))
        return Viewer(seat.is_gm, frozenset(each.hero.code for each in own))


def sitting_or_404(
    request: HttpRequest, code: str, *, gm: bool = False, lock: bool = False
) -> Sitting:
    """With `lock`, call this in a transaction. The seat is read after the lock is won."""
    user = user_or_404(request)
    if lock:
        lock_campaign(code=code, seats__user=user)
    seat = get_object_or_404(
        Seat.objects.select_related("campaign"), campaign__code=code, user=user
    )
    seat.user = user
    if gm and not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return Sitting(seat)


def lock_campaign(**where: object) -> Campaign:
    # A no-key lock, so that a sheet can add to the log while it holds its hero's lock.
    return get_object_or_404(Campaign.objects.select_for_update(of=("self",), no_key=True), **where)
