"""Deleting an account is final, so it empties that person's bin too."""

from django.db import transaction
from django.db.models import QuerySet

from fftable.accounts.models import Host, User
from fftable.archive import bin, closing
from fftable.archive.models import BinnedCampaign
from fftable.campaigns import departure
from fftable.web.writes import Refused
from rules.core.words import listed


class Departure(departure.Departure):
    @property
    def _campaigns(self) -> QuerySet[BinnedCampaign]:
        """Those that no other GM could bring back."""
        gms = bin.managers()
        return BinnedCampaign.objects.filter(
            pk__in=gms.filter(user=self.user).values("binned")
        ).exclude(pk__in=gms.exclude(user=self.user).values("binned"))

    @property
    def obstacles(self) -> list[str]:
        """With no owner left, the set-up link would work again."""
        other_owners = User.objects.filter(is_superuser=True).exclude(pk=self.user.pk)
        if self.user.is_superuser and not other_owners:
            return ["You are the only owner of this server, and it needs one."]
        return super().obstacles

    @transaction.atomic
    def delete_account(self) -> None:
        if self.user.is_superuser:
            Host.objects.select_for_update().get_or_create(pk=1)
        self.lock()
        if found := self.obstacles:
            raise Refused(" ".join(found))
        self.carry_out()
        User.objects.filter(pk=self.user.pk).delete()

    @property
    def effects(self) -> list[str]:
        names = listed(map(str, (*self._campaigns, *bin.heroes_of(self.user))))
        emptied = [f"Recently deleted, and then gone for good: {names}."] if names else []
        return [*super().effects, *emptied]

    def carry_out(self) -> None:
        """A campaign may be too large to delete in one transaction, so it goes by the bin."""
        super().carry_out()
        for member, others in self._others.items():
            if not others:
                closing.delete(member.campaign)
        bin.destroy(self._campaigns)
