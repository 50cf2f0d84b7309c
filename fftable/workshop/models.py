import json

from django.db import models
from django.urls import reverse

from fftable.campaigns.models import Campaign
from fftable.encounters.models import Simulated
from rules import systems
from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.homemade.pieces import Piece


class Creation(models.Model):
    """One home-made entry. The campaign's edition holds those that are `on`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="creations")
    # Its `[[table]]` in a pack, and its id.
    table = models.CharField(max_length=20)
    key = models.CharField(max_length=100)
    # JSON, as text because PostgreSQL would sort its keys. It refers to entries by their ids.
    data = models.TextField()
    on = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "table", "key"], name="one_entry_an_id")
        ]

    def __str__(self) -> str:
        return self.piece.name

    def get_absolute_url(self) -> str:
        if self.table == ADVENTURES.table:
            return reverse("adventure", args=[self.campaign.code, self.key])
        return reverse("edit-entry", args=[self.campaign.code, self.table, self.key])

    @property
    def piece(self) -> Piece:
        kinds = {each.table: each for each in systems.game(self.campaign.system).KINDS}
        return Piece(kinds[self.table], json.loads(self.data), self.on)

    @classmethod
    def of(cls, campaign: Campaign, piece: Piece) -> "Creation":
        table, key = piece.key
        return cls(
            campaign=campaign, table=table, key=key, data=json.dumps(piece.data), on=piece.on
        )


class Forecast(Simulated):
    """Of a ready or home-made adventure, for the campaign's party."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    adventure = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "adventure"], name="one_forecast_each")
        ]
