import math
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from fftable.campaigns.models import MAX_NAME, Campaign, Membership
from fftable.characters.models import Ruled
from fftable.journal.models import Note
from fftable.web.codes import new_code

DAYS = 30
LIFETIME = timedelta(days=DAYS)


class Binned(models.Model):
    """What it takes to bring a deleted thing back."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=MAX_NAME)
    deleted = models.DateTimeField(default=timezone.now, db_index=True)
    # Values by the name of their field, so a migration that renames one must rename it here too.
    values = models.JSONField(default=dict)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def where(self) -> str:
        """What the list says beside its name."""
        return ""

    @property
    def days_left(self) -> int:
        return math.ceil((self.deleted + LIFETIME - timezone.now()) / timedelta(days=1))


class BinnedHero(Binned, Ruled):
    """The hero's own row is gone. `campaign` is where it had a place, if anywhere."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    lent = models.BooleanField(default=False)
    ally = models.BooleanField(default=False)


class BinnedPart(Binned):
    """Something that a campaign held."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    class Meta:
        abstract = True

    @property
    def where(self) -> str:
        return str(self.campaign)


class BinnedPlan(BinnedPart):
    """A `PreparedEncounter`, whose own row is gone. Any GM of its campaign may bring it back."""


class BinnedMap(BinnedPart):
    """The map's own row is gone. Any GM of its campaign may bring it back."""


class BinnedNote(BinnedPart):
    """The journal entry's row remains, marked `binned`, with its author and its revisions."""

    note = models.OneToOneField(Note, models.CASCADE, related_name="+")
    by_author = models.BooleanField()


class BinnedCreation(BinnedPart):
    """A home-made entry. Any GM of its campaign may bring it back."""

    # The workshop keeps its id from unrelated entries, as heroes and encounters may still name it.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deleted_creations")


class BinnedCampaign(Binned):
    """The campaign's rows remain, but it has no member, place or link, so nothing leads to it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Each a `closing.FormerPartyMember`, which names its hero by code.
    places = models.JSONField(default=list)


class FormerSeat(models.Model):
    """A seat at a deleted campaign. It has no `user` once that account is deleted."""

    binned = models.ForeignKey(BinnedCampaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    is_gm = models.BooleanField()
    is_second = models.BooleanField()
    is_organiser = models.BooleanField(default=False)
    rejoin = models.CharField(max_length=32, blank=True)
    rejoin_until = models.DateTimeField(null=True)
    # The key of the seat, and those of the rows that pointed to it: see `ties`.
    ties = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.user)


class Vacancy(models.Model):
    """A former player's seat in an imported campaign, until a GM confirms a claim to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="vacancies")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=MAX_NAME)
    claimant = models.OneToOneField(Membership, models.SET_NULL, null=True, related_name="claim")
    # From the code of each of its heroes to whether that hero is one of the GM's, on offer.
    heroes = models.JSONField(default=dict)
    # The keys of the rows that are to point to the seat: see `ties`.
    ties = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Scrap(models.Model):
    """A campaign that nothing leads to, and whose rows are to go once it is `due`. See `scrap`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Who holds its GM's seat and its heroes while it is being imported.
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    due = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.campaign)
