from django.db import models
from django.urls import reverse
from django.utils import timezone

from fftable.campaigns.models import MAX_NAME, Campaign, Membership
from fftable.web.codes import new_code
from rules.core.searching import folded

MAX_TITLE = 120
# A form carries the text twice, which at its widest encoding must fit in one request.
MAX_TEXT = 40_000
MAX_LINES = 2_000
# For shared and GM-only entries each, so that reaching it tells a player nothing.
MAX_NOTES = 1_000


def words_of(title: str, text: str) -> str:
    """What a search looks through. A phrase is found across the end of a line."""
    # A Korean syllable folds to three letters, but one Arabic ligature to eighteen.
    return " ".join(folded(f"{title} {text}")[: 3 * (MAX_TITLE + MAX_TEXT)].split())


class Note(models.Model):
    """An entry in the journal, in Markdown. Unless it is `shared`, only a GM knows of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    shared = models.BooleanField()
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # The name of whoever saved it last.
    editor = models.CharField(max_length=MAX_NAME)
    edited = models.DateTimeField(default=timezone.now)
    # Follows from the title and the text, by way of `words_of`.
    words = models.TextField(blank=True, default="")
    # Deleted, and kept with its revisions for as long as the bin holds it.
    binned = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign.code, self.code])


class Revision(models.Model):
    """An entry as it stood from when `editor` saved it until it was `replaced`.

    One that was not `shared` at the time is for GMs alone, whatever becomes of the entry.
    """

    note = models.ForeignKey(Note, models.CASCADE, related_name="revisions")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    shared = models.BooleanField()
    editor = models.CharField(max_length=MAX_NAME)
    edited = models.DateTimeField()
    replaced = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Sighting(models.Model):
    """One thing that a battle showed the players of a monster. The bestiary adds them up."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sightings", db_index=False)
    # Without the number that tells one goblin from the next.
    name = models.TextField()
    met = models.PositiveIntegerField(default=0)
    beaten = models.PositiveIntegerField(default=0)
    # A `bestiary.Numbers`, if the GM showed them.
    numbers = models.JSONField(null=True)
    # The fields of a `Figure`, but for `layers`. Unknown for a battle that is older than figures.
    figure = models.JSONField(null=True)
    # Unknown for a battle that is older than the bestiary.
    seen = models.DateTimeField(null=True, default=timezone.now)
    # For undo: the keys of the encounter and of the step before the one that showed it, or 0,
    # and the combatant's id.
    battle = models.BigIntegerField(default=0)
    after = models.BigIntegerField(default=0)
    who = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "battle"], name="battle_sightings")]

    def __str__(self) -> str:
        return self.name
