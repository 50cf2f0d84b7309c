"""Deleting an account is final, so it empties that person's bin too."""

from django.db.models import QuerySet

from fftable.archive import bin, closing
from fftable.archive.models import BinnedCampaign, FormerSeat
from fftable.campaigns import departure
from rules.core.words import listed


class Departure(departure.Departure):
    @property
    def _campaigns(self) -> QuerySet[BinnedCampaign]:
        """Those that no other GM could bring back."""
        gms = FormerSeat.objects.filter(is_gm=True, user__isnull=False)
        return BinnedCampaign.objects.filter(
            pk__in=gms.filter(user=self.user).values("binned")
        ).exclude(pk__in=gms.exclude(user=self.user).values("binned"))

    @property
    def effects(self) -> list[str]:
        names = listed(map(str, (*self._campaigns, *bin.heroes_of(self.user))))
        emptied = [f"Recently deleted, and then gone for good: {names}."] if names else []
        return [*super().effects, *emptied]

    def carry_out(self) -> None:
        """A campaign may be too large to delete in one transaction, so it goes by the bin."""
        super().carry_out()
        for seat, others in self._others.items():
            if not others:
                closing.delete(seat.campaign)
        bin.destroy(self._campaigns)
