from django.db import models

from fftable.campaigns import faces
from fftable.campaigns.models import MAX_NAME, Campaign
from fftable.web.codes import new_code
from rules.art import Figure

MAX_KEY = 120
MAX_LINE = 1000
MAX_NOTES = 10_000
MAX_RECAP = 4000
# Of each kind.
MAX_KEPT = 300
MAX_FACTS = 300


class Kept(models.Model):
    """`key` is an adventure's for it, or else random. `text` is public."""

    key = models.CharField(max_length=MAX_KEY, default=new_code)
    name = models.TextField()
    text = models.TextField(blank=True, default="")

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_%(class)s")]

    def __str__(self) -> str:
        return self.name


class Quest(Kept):
    class State(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="quests", db_index=False)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)


class KeyItem(Kept):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="key_items", db_index=False)


class Person(Kept):
    """One of the cast. Players know of those who are `met`, and never the `notes`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="people", db_index=False)
    face = models.CharField(max_length=faces.MAX_FACE)
    notes = models.TextField(blank=True, default="")
    met = models.BooleanField(default=False)

    @property
    def figure(self) -> Figure:
        return faces.read(self.face)


class Fact(models.Model):
    """Something that the players saw happen, and that no recap has told yet.

    `words` is a sentence for a scene, the foes for a battle, and otherwise a name.
    """

    class Kind(models.TextChoices):
        SCENE = "scene"
        WON = "won"
        LOST = "lost"
        QUIT = "quit"
        DOWN = "down"
        DEAD = "dead"
        MET = "met"
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"
        GAINED = "gained"
        GIVEN = "given"
        ITEM = "item"
        COIN = "coin"
        LEVEL = "level"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="facts")
    kind = models.CharField(max_length=10, choices=Kind)
    words = models.TextField()
    number = models.BigIntegerField(default=0)
    # The code of the change whose undoing forgets it.
    change = models.CharField(max_length=12, blank=True, default="")
    # Whether the GM's own version of the next recap stands for it.
    edited = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind}: {self.words[:MAX_NAME]}"


class Recap(models.Model):
    """`edited` is the GM's version of the next one, and `last` the one that was last shown."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    edited = models.TextField(blank=True, default="")
    last = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return self.last
