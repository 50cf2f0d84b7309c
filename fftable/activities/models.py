from django.db import models
from django.utils import timezone

from fftable.campaigns.models import Campaign
from fftable.characters.models import Ruled
from fftable.storage.fields import PackedText
from rules.art.gallery import USUAL_BACKDROP


class Autoplay(models.TextChoices):
    """Whether the app stands in for the GM. An undo pauses it."""

    OFF = "off"
    ON = "on"
    PAUSED = "paused"


class Activity(Ruled):
    """Something that a table plays. It stays `open` after it ends, until the GM finishes it.

    The table shows the newest open one, which has interrupted any others.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="activities")
    kind = models.CharField(max_length=20)
    open = models.BooleanField(default=True)
    # For the GM alone: the scene to read out, or their own notes.
    notes = models.TextField(blank=True)
    autoplay = models.CharField(max_length=10, choices=Autoplay, default=Autoplay.OFF)
    # The heroes who have let their present chance to react go, so the app need not wait for them.
    passed = models.JSONField(default=list)
    # The last few steps as the stage plays them, for the GM and for the players: see `reels.py`.
    reel = models.TextField(blank=True, default="")
    public_reel = models.TextField(blank=True, default="")
    # How it came out, which the table shows after it is finished and until the party moves on.
    result = models.TextField(blank=True, default="")
    backdrop = models.CharField(max_length=100, default=USUAL_BACKDROP)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "kind"],
                condition=models.Q(open=True),
                name="one_open_of_a_kind",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Step(models.Model):
    """The state after one command. The newest step is the present; none is ever changed.

    Undo appends a copy of `back`, so undoing again goes further back.
    """

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="steps", db_index=False)
    state = PackedText()
    back = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # What happened, in the words that the GM saw and that the players saw.
    summary = models.TextField(blank=True)
    public_summary = models.TextField(blank=True)
    # What its kind must remember of this step that the rules know nothing of.
    memo = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["activity", "-id"], name="newest_steps")]

    def __str__(self) -> str:
        return self.summary


class Block(models.Model):
    """A part of the state that many steps share, such as a stat block."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="blocks", db_index=False)
    digest = models.CharField(max_length=32)
    text = PackedText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["activity", "digest"], name="one_block")]

    def __str__(self) -> str:
        return self.digest
