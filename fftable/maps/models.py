from django.db import models
from django.urls import reverse

from fftable.campaigns.models import Campaign
from fftable.web.codes import new_code
from rules.files.maps import MAX_NAME
from rules.grid.files import map_document, read_map
from rules.grid.maps import Map


class StoredMap(models.Model):
    """One of a campaign's maps, which only its GMs see. An encounter or a battle takes a copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=MAX_NAME)
    # As in a map file.
    map = models.JSONField()
    # One from a pack is not listed until the GM has said yes to the import.
    saved = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign.code, self.code])

    @property
    def battle_map(self) -> Map:
        return read_map(self.map)

    @battle_map.setter
    def battle_map(self, new: Map) -> None:
        self.name, self.map = new.name[:MAX_NAME], map_document(new)


class Edit(models.Model):
    """A step of the editor's Undo: the parts of a map that it changed, by their names.

    `subject` is the code of the stored map or of the encounter.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="map_edits")
    subject = models.CharField(max_length=12, db_index=True)
    before = models.JSONField()
    after = models.JSONField()
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return ", ".join(self.after)
