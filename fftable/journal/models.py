from django.db import models
from django.urls import reverse
from django.utils import timezone

from fftable.campaigns.models import MAX_NAME, Campaign, Seat
from fftable.web.codes import new_code

MAX_TITLE = 120
# A form carries the text twice, which at its widest encoding must fit in one request.
MAX_TEXT = 40_000
MAX_LINES = 2_000
# For shared and GM-only entries each, so that reaching it tells a player nothing.
MAX_NOTES = 1_000


class Note(models.Model):
    """An entry in the journal, in Markdown. Unless it is `shared`, only a GM knows of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    shared = models.BooleanField()
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The name of whoever saved it last.
    editor = models.CharField(max_length=MAX_NAME)
    edited = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign.code, self.code])
