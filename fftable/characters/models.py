from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse

from fftable.characters.history import History
from fftable.web.codes import new_code
from fftable.web.writes import Refused
from rules import systems
from rules.art import Figure
from rules.core import levels
from rules.core.character import wounds
from rules.core.character.absent import remembering
from rules.core.character.appearance import LOOK
from rules.core.character.purse import priced
from rules.core.character.sheet import Sheet
from rules.core.character.stored import MAX_NAME, Adjustment, Character, JsonObject
from rules.core.content.packs import NO_PACK, Pack
from rules.core.game import Game
from rules.core.house import House

MAX_RECORD = 500
MAX_WISH = 200


class Edition(models.Model):
    """A campaign's home-made content as it stood at one time. None is ever changed."""

    digest = models.CharField(max_length=64, primary_key=True)
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=128)
def _pack_of_edition(digest: str | None) -> Pack:
    return Pack(Edition.objects.get(pk=digest).text) if digest else NO_PACK


class Outline(NamedTuple):
    """What a sheet says whatever happens in play. `rollable` has each key, label and check."""

    title: str
    lacks: str
    rollable: tuple[tuple[str, str, str], ...]
    figure: Figure


@lru_cache(maxsize=1024)
def _outline(edition: str | None, character: Character) -> Outline:
    """Far smaller than a sheet, so those of many tables can be remembered."""
    sheet = systems.game(character.system, _pack_of_edition(edition)).sheet(character)
    stats = (stat for section in sheet.sections for stat in section.stats if stat.rollable)
    rollable = tuple((it.key, it.label, it.kind) for it in stats)
    return Outline(sheet.title, sheet.lacks, rollable, sheet.figure)


class Ruled(models.Model):
    """The house rules and home-made content that something plays by.

    A campaign's are copied to its battles as they start, and to its heroes except while they are
    in one, so that a battle keeps what it began with and a sheet needs no other row.
    """

    house = models.JSONField(default=dict)
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def house_rules(self) -> House:
        return House.of(self.house)

    @property
    def pack(self) -> Pack:
        return _pack_of_edition(self.edition_id)

    def follow(self, other: "Ruled") -> None:
        self.house, self.edition_id = other.house, other.edition_id


class Consent(models.TextChoices):
    """Where a finished hero stands with the GM. See `fftable.sheets.consent`."""

    NONE = "", "None"
    ASKED = "asked", "Asked for"
    GIVEN = "given", "Given"
    UNSEEN = "unseen", "Changed away from any table"


class Settled(TypedDict):
    level: int
    build: JsonObject


class Heroes(models.QuerySet["Hero"]):
    def update(self, **values: Any) -> int:
        """Heroes in a battle can change hands or be let go by it, and no more."""
        if values.get("in_battle", True) and values.keys() - {"owner", "owner_id", "name"}:
            for hero in self.filter(in_battle=True):
                hero.require_free()
        return super().update(**values)


class Hero(Ruled):
    """A stored character. The rules see only `character`, and derive the sheet from it.

    Its state has one owner at a time: the sheet, or the battle that it is in. Every way of writing
    it raises Refused for what a battle would ignore or overwrite. The battle itself writes with
    `fftable.encounters.fighters.settle`.
    """

    code = models.CharField(max_length=12, unique=True, default=new_code)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="heroes")
    system = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    level = models.PositiveSmallIntegerField(default=1)
    choices = models.JSONField(default=dict)
    play = models.JSONField(default=dict)
    began_at = models.PositiveSmallIntegerField(null=True)
    adjustments = models.JSONField(default=list)
    waivers = models.JSONField(default=list)
    xp = models.PositiveIntegerField(default=0)
    # How the character came to be, for the GM: rolled scores and imports. It is never undone.
    record = models.JSONField(default=list)
    past = models.JSONField(default=dict)
    # The builder's last few changes, as `History` stores them.
    earlier = models.JSONField(default=list)
    # The text of a `Pack`: its own home-made entries that do not count at its table.
    brought = models.TextField(blank=True, default="")
    # See `fftable.sheets.consent`. `wish` is what the player has asked to change.
    settled = models.JSONField(null=True)
    consent = models.CharField(max_length=10, choices=Consent, blank=True, default=Consent.NONE)
    wish = models.CharField(max_length=MAX_WISH, blank=True, default="")
    # By the codes of the last few tables that it has left, what was in its pack then.
    left_with = models.JSONField(default=dict)
    # The key of its uploaded picture: see `portraits`.
    portrait = models.CharField(max_length=24, blank=True, default="")
    # While this is set, a battle owns all that is `at_stake`.
    in_battle = models.BooleanField(default=False)

    objects = Heroes.as_manager()
    # For the battle that owns them.
    unguarded = models.Manager["Hero"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or Character(self.system).called

    def save(self, **options: Any) -> None:
        """After a refusal the hero is as it is stored, so a page can be drawn from it."""
        stored = Hero.objects.filter(pk=self.pk, in_battle=True).first() if self.in_battle else None
        if stored and (stored.at_stake, stored.edition_id) != (self.at_stake, self.edition_id):
            self.refresh_from_db()
            self.require_free()
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.code])

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        self.require_free()
        return super().delete(*args, **options)

    @property
    def why_not_change(self) -> str:
        if not self.in_battle:
            return ""
        what = "name, look and story" if self.game.builder.STORY else "name and look"
        return f"{self} is in a battle. Until the GM finishes it, only the {what} can be edited."

    def require_free(self) -> None:
        if self.in_battle:
            raise Refused(self.why_not_change)

    @property
    def at_stake(self) -> Character:
        """All that a battle copies or changes, which is all but the name, look and story."""
        game = self.game
        tidy = game.tidy(priced(game.inventory.account(self.character)))
        free = (LOOK, *game.builder.STORY)
        choices = {key: value for key, value in tidy.choices.items() if key not in free}
        return replace(tidy, name="", choices=choices)

    def builder_url(self, step: str = "") -> str:
        return reverse("builder", args=[self.code, step or self.game.builder.STEPS[0].key])

    @property
    def game(self) -> Game:
        return systems.game(self.system, self.pack)

    @property
    def character(self) -> Character:
        adjustments = tuple(Adjustment(**each) for each in self.adjustments)
        stored = (self.choices, self.play, self.began_at, adjustments, tuple(self.waivers))
        earned = (self.xp, self.past)
        return Character(self.system, self.name, self.level, *stored, self.house_rules, *earned)

    @property
    def starting_level(self) -> int:
        """The level at which it was finished, or for a draft would be."""
        return self.began_at or self.level

    @property
    def sheet(self) -> Sheet:
        sheet = self.game.sheet(self.character)
        return replace(sheet, figure=self._portrayed(sheet.figure)) if self.portrait else sheet

    @property
    def outline(self) -> Outline:
        found = _outline(self.edition_id, replace(self.character, play={}, xp=0, past={}))
        return found._replace(figure=self._portrayed(found.figure)) if self.portrait else found

    def _portrayed(self, figure: Figure) -> Figure:
        return replace(figure, picture=self.portrait)

    @property
    def history(self) -> History:
        return History(self.game, self.priced(self.character), self.earlier)

    @property
    def settled_build(self) -> Settled:
        stored: Settled | None = self.settled
        return stored or {"level": self.level, "build": self.game.builder.build_of(self.character)}

    def note_level(self, level: int) -> None:
        """Call this before moving to `level`. A new height settles all that was chosen below it."""
        self.settled = self.settled_build
        if level > self.settled["level"]:
            self.settled = {"level": level, "build": self.game.builder.build_of(self.character)}

    def settle_build(self) -> None:
        """All that is chosen now stands, and any consent to change it ends.

        A lowered level is remembered while it leaves problems, since fixing those takes consent.
        """
        if not (self.settled and self.settled["level"] > self.level and self.sheet.problems):
            self.settled = None
        if self.consent != Consent.ASKED:
            self.consent, self.wish = Consent.NONE, ""

    def set_level(self, level: int) -> None:
        """The table's doing, so the builder's Undo leaves it standing."""
        self.earlier = self.history.stored
        if self.began_at is not None:
            self.note_level(level)
        self.become(levels.moved(self.game, self.character, level))

    def follow(self, other: Ruled) -> None:
        hurt = self.pk and not self.in_battle and wounds.wounds(self.character)
        before = self.sheet if hurt else None
        if other.edition_id != self.edition_id:
            self.remember_names(self.pack, other.pack)
        super().follow(other)
        if before:
            self.play = wounds.fitted(self.character, before, self.sheet).play

    def remember_names(self, had: Pack, has: Pack) -> None:
        """Of whatever it has chosen from one pack that the other lacks."""
        self.choices = remembering(self.character, had.names, has.names, self.earlier).choices

    def priced(self, character: Character) -> Character:
        """Whatever its purse has no record of is priced from this hero's content."""
        return priced(systems.game(character.system, self.pack).inventory.account(character))

    def become(self, character: Character) -> "Hero":
        """Take on a character's values, without saving.

        Raises Unreadable for one that could not be opened again, such as one with a number that
        has outgrown the file format. The sheet is cached, and the next page needs it anyway.
        """
        character = self.priced(character)
        sheet = systems.game(character.system, self.pack).sheet(character)
        if self.pk and wounds.wounds(character) != wounds.wounds(self.character):
            character = wounds.without_note(character)
        elif self.pk and wounds.wounds(character):
            character = wounds.fitted(character, self.sheet, sheet)
        self.system, self.name, self.level = character.system, character.name, character.level
        self.choices, self.play = character.choices, character.play
        self.began_at, self.past = character.began_at, character.past
        self.adjustments = [asdict(each) for each in character.adjustments]
        self.waivers = list(character.waivers)
        self.house, self.xp = character.house.as_json(), character.xp
        return self
