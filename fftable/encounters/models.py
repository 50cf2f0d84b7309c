from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from fftable.campaigns.models import Campaign
from fftable.web.codes import new_code
from rules.core.combat.battle import Foes
from rules.grid.files import map_document, read_map
from rules.grid.maps import Map
from rules.simulation.line_ups import Suggestion
from rules.simulation.runs import Tally

MAX_NAME = 80

_TALLY, _SUGGESTION = TypeAdapter(Tally), TypeAdapter(Suggestion)
# A simulation that has been silent for this long went down with its server.
_ABANDONED = timedelta(minutes=1)


def read_foes(stored: list[dict[str, Any]]) -> tuple[Foes, ...]:
    groups = (Foes(**each) for each in stored)
    return tuple(replace(each, at=tuple((x, y) for x, y in each.at)) for each in groups)


class PreparedEncounter(models.Model):
    """An encounter that the GM has prepared. It can be started any number of times."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_encounters")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=MAX_NAME)
    notes = models.TextField(blank=True)
    foes = models.JSONField(default=list)
    # The ready encounter that it was copied from, which may bring a set-up and Events with it.
    ready = models.CharField(max_length=100, blank=True)
    setup = models.CharField(max_length=100, blank=True)
    # Empty for that of the ready encounter, or else the usual one.
    backdrop = models.CharField(max_length=100, blank=True, default="")
    # Its own copy, as in a map file, or null for a battle without a map.
    map = models.JSONField(null=True, blank=True)
    # The codes of the heroes who sit it out. Whoever joins the party later fights.
    benched = models.JSONField(default=list)
    # One that the GM has only looked at is not listed or exported. Changing or keeping it saves it.
    saved = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("plan", args=[self.campaign.code, self.code])

    @property
    def line_up(self) -> tuple[Foes, ...]:
        return read_foes(self.foes)

    @line_up.setter
    def line_up(self, foes: tuple[Foes, ...]) -> None:
        self.foes = [asdict(each) for each in foes]

    @property
    def battle_map(self) -> Map | None:
        return read_map(self.map) if self.map else None

    @battle_map.setter
    def battle_map(self, new: Map | None) -> None:
        self.map = map_document(new) if new else None


class Simulated(models.Model):
    """How far a simulation has got. It can always be made again."""

    # A digest of the party, the line-up and the content that it is for.
    key = models.CharField(max_length=64)
    tally = models.JSONField(default=dict)
    sample = models.TextField(blank=True)
    done = models.BooleanField(default=False)
    heard = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key

    @property
    def running(self) -> bool:
        return not self.done and timezone.now() - self.heard < _ABANDONED


class Simulation(Simulated):
    plan = models.OneToOneField(
        PreparedEncounter, models.CASCADE, primary_key=True, related_name="+"
    )

    @property
    def sums(self) -> Tally:
        return _TALLY.validate_python(self.tally)


class Search(Simulated):
    """For a line-up of the `difficulty`."""

    plan = models.OneToOneField(
        PreparedEncounter, models.CASCADE, primary_key=True, related_name="+"
    )
    difficulty = models.CharField(max_length=10)

    @property
    def found(self) -> Suggestion | None:
        return _SUGGESTION.validate_python(self.tally) if self.tally else None
