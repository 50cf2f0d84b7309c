from django.db import models

from fftable.campaigns.models import Campaign
from fftable.web.codes import new_code

MAX_KINDS = 500
MAX_COUNT = 999
MAX_CHANGES = 8


class Fund(models.Model):
    """The money in a party's stash. A campaign without a row has none."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="fund")
    coin = models.PositiveIntegerField(default=0)
    # The codes of the heroes who have put starting money in: see `starting_money`.
    givers = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.coin)


class Lot(models.Model):
    """All that a party's stash holds of one item. `count` is never 0."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lots", db_index=False)
    # A key of the game's `wares`: a content id, perhaps home-made, perhaps with "+2" after it.
    ware = models.CharField(max_length=110)
    # Shown only while the campaign's content has no such item.
    name = models.TextField()
    count = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "ware"], name="one_lot_each")]

    def __str__(self) -> str:
        return self.name


class Change(models.Model):
    """One of the last few changes to the party, which the GM can undo. See `records.Record`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="changes")
    code = models.CharField(max_length=12, default=new_code)
    # It follows the word Undo. Unless it is `secret`, the log says it too.
    label = models.TextField()
    secret = models.BooleanField(default=False)
    record = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label
