from functools import lru_cache

from django.db import models

from fftable.campaigns.models import Campaign
from rules import systems
from rules.shapes.actions import Viewer
from rules.shapes.battle import Battle, View


@lru_cache(maxsize=16)
def _read(system: str, state: str) -> Battle:
    return systems.game(system).read_battle(state)


@lru_cache(maxsize=64)
def _view(system: str, state: str, viewer: Viewer) -> View:
    return _read(system, state).view(viewer)


class Encounter(models.Model):
    """A battle on a campaign's table. It stays `open` after it ends, until the GM puts it away."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    open = models.BooleanField(default=True)
    # The scene for the GM to read out, if it came from a ready encounter.
    notes = models.TextField(blank=True)
    # The house rules that it began with.
    house = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(open=True), name="one_open_encounter"
            )
        ]

    def __str__(self) -> str:
        return f"Encounter {self.pk}"


class Step(models.Model):
    """The whole state after one command. The newest step is the present; none is ever changed.

    Undo appends a copy of `back`, so undoing again goes further back.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    state = models.TextField()
    back = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # What happened, in the words that the GM saw and that the players saw.
    summary = models.TextField(blank=True)
    public_summary = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.summary

    def battle(self, campaign: Campaign) -> Battle:
        return _read(campaign.system, self.state)

    def view(self, campaign: Campaign, viewer: Viewer) -> View:
        return _view(campaign.system, self.state, viewer)
