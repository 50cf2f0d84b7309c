from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from fftable.campaigns import faces, wording
from fftable.characters.models import Hero, Ruled
from fftable.web.codes import new_code, new_secret
from rules import systems
from rules.core.game import Game
from rules.core.log import LogLine, write_lines

MAX_NAME = 80
MAX_SEATS = 30
MAX_PARTY = 20
MAX_SESSIONS = 2000
MAX_TITLE = 400
MAX_REASON = 200
MAX_HARM = 40


class Campaign(Ruled):
    """Every write to a campaign locks this row first."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=MAX_NAME)
    system = models.CharField(max_length=20)
    # Empty while the invitation is revoked.
    invitation = models.CharField(max_length=32, blank=True, default=new_secret, db_index=True)
    clock = models.JSONField(default=dict)
    # The secret in the display link. Empty while there is none.
    display = models.CharField(max_length=32, blank=True, default="", db_index=True)
    # Whether the display shows the invitation's QR code. Changing either link takes it away.
    invitation_shown = models.BooleanField(default=False)
    # The `number` of the play session that is under way, or 0 between sessions.
    session = models.PositiveIntegerField(default=0)
    # The recap that is on everyone's screen, if one is.
    previously = models.TextField(blank=True, default="")
    # Whether finished heroes may buy from the whole catalogue in the builder.
    general_store = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def game(self) -> Game:
        return systems.game(self.system, self.pack)


class Membership(models.Model):
    """A member of a campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    # A GM whom the head GM has appointed. Exactly one of a campaign's GMs is not.
    is_second = models.BooleanField(default=False)
    # The one player who looks after a table whose GM is the app: see `app_gm`.
    is_organiser = models.BooleanField(default=False)
    rejoin = models.CharField(max_length=32, blank=True, db_index=True)
    rejoin_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_head(self) -> bool:
        return self.is_gm and not self.is_second

    @property
    def manages(self) -> bool:
        """Whether they may invite people, remove them and delete the table."""
        return self.is_gm or self.is_organiser


class SeatRequest(models.Model):
    """Someone asks to be given a guest's seat. The `number` lets the GM tell who is asking."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    seat = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    created = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Request {self.number}"


class PartyMember(models.Model):
    """A hero's place in a party. A `lent` hero is one that the GM offers to whoever wants it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="party_members")
    hero = models.OneToOneField(Hero, models.CASCADE, related_name="party_member")
    lent = models.BooleanField(default=False)
    # A non-player character on the party's side. Its owner is always a GM.
    ally = models.BooleanField(default=False)
    # Who plays it for now, besides its owner.
    borrower = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.hero)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        """A hero leaves a battle before the party: see `fftable.campaigns.party.dismiss`."""
        Hero.objects.get(pk=self.hero_id).require_free()
        return super().delete(*args, **options)

    def is_lent_to(self, member: Membership) -> bool:
        return self.borrower_id is not None and self.borrower_id == member.pk


class Session(models.Model):
    """One sitting of play, such as an evening."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=MAX_NAME)
    began = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_session_each_number")
        ]

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}"


class Entry(models.Model):
    """What one command, roll or message put in the log. Entries are only ever added."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    # A JSON list of events. `public` is whether any of them is.
    events = models.TextField()
    public = models.BooleanField()
    speaker = models.CharField(max_length=MAX_NAME, blank=True)
    # The figure of a speaker whom the GM plays: see `faces`.
    face = models.CharField(max_length=faces.MAX_FACE, blank=True, default="")
    # A player who may read all of it besides the GM: the one who rolled in secret.
    confidant = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # The name of whoever a whisper is for, and empty on any other entry. Only `confidant`, who
    # sent it, and `hearer` may read a whisper: no GM may, on a page or in a file.
    whispered_to = models.CharField(max_length=MAX_NAME, blank=True, default="")
    hearer = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # How many of its dice were typed in.
    typed = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    # The `number` of the play session that it belongs to, or 0.
    session = models.PositiveIntegerField(default=0)
    # What a search looks through. Both follow from the events, by way of `holding`.
    words = models.TextField(blank=True, default="")
    secret_words = models.TextField(blank=True, default="")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-id"], name="newest_entries"),
            models.Index(fields=["campaign", "session", "-id"], name="session_entries"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def holding(self, events: tuple[LogLine, ...]) -> "Entry":
        """Take on these events and the words by which they are found, without saving."""
        self.events, self.public = write_lines(events), any(each.public for each in events)
        self.words, self.secret_words = wording.parted(
            events, f"{self.speaker} {self.whispered_to}"
        )
        return self


class Call(models.Model):
    """A check that the GM has called for, until everyone has rolled and any failure is dealt with.

    In an opposed check the opponent's total becomes `dc`. If the opponent is a hero, `rival` is
    its code until it has rolled.
    """

    class Secrecy(models.TextChoices):
        OUTCOME = "outcome", "Whether they succeed"
        ALL = "all", "The number to beat and their odds"
        NOTHING = "nothing", "Only their own roll"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    stat = models.CharField(max_length=100)
    # Which of the game's checks is rolled. Empty for its usual one.
    kind = models.CharField(max_length=20, blank=True)
    title = models.CharField(max_length=MAX_TITLE)
    dc = models.IntegerField(null=True)
    shown = models.CharField(max_length=10, choices=Secrecy)
    waiting = models.JSONField(default=list)
    rival = models.CharField(max_length=12, blank=True)
    rival_stat = models.CharField(max_length=100, blank=True)
    # See `stakes`. `others` are the stats that may be rolled instead, and `harm` is dice notation.
    reason = models.CharField(max_length=MAX_REASON, blank=True, default="")
    others = models.JSONField(default=list)
    group = models.BooleanField(default=False)
    harm = models.CharField(max_length=MAX_HARM, blank=True, default="")
    # The `Outcome` of each who has rolled, by the hero's code.
    results = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title
