from dataclasses import asdict

from django.conf import settings
from django.db import models
from django.urls import reverse

from fftable.web.codes import new_code
from rules import systems
from rules.shapes.character import MAX_NAME, Adjustment, Character
from rules.shapes.game import Game
from rules.shapes.house import House
from rules.shapes.sheet import Sheet


class Hero(models.Model):
    """A stored character. The rules see only `character`, and derive the sheet from it."""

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
    # A copy of its table's house rules, or of its battle's, so that a sheet needs no other row.
    house = models.JSONField(default=dict)
    xp = models.PositiveIntegerField(default=0)
    # How the character came to be, for the GM: rolled scores and imports. It is never undone.
    record = models.JSONField(default=list)
    # The name, level and choices before each of the builder's last few changes.
    earlier = models.JSONField(default=list)
    # While this is set, a battle owns `play`.
    in_battle = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or Character(self.system).called

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.code])

    def builder_url(self, step: str = "") -> str:
        return reverse("builder", args=[self.code, step or self.game.STEPS[0].key])

    @property
    def game(self) -> Game:
        return systems.game(self.system)

    @property
    def character(self) -> Character:
        adjustments = tuple(Adjustment(**each) for each in self.adjustments)
        stored = (self.choices, self.play, self.began_at, adjustments, tuple(self.waivers))
        return Character(self.system, self.name, self.level, *stored, House.of(self.house), self.xp)

    @property
    def sheet(self) -> Sheet:
        return self.game.sheet(self.character)

    def set_level(self, level: int) -> None:
        """The table's doing, so the builder's Undo leaves it standing."""
        self.level = level
        self.earlier = [[name, level, choices] for name, _, choices in self.earlier]

    def become(self, character: Character) -> "Hero":
        """Take on a character's values, without saving.

        Raises Unreadable for one that could not be opened again, such as one with a number that
        has outgrown the file format. The sheet is cached, and the next page needs it anyway.
        """
        systems.game(character.system).sheet(character)
        self.system, self.name, self.level = character.system, character.name, character.level
        self.choices, self.play = character.choices, character.play
        self.began_at = character.began_at
        self.adjustments = [asdict(each) for each in character.adjustments]
        self.waivers = list(character.waivers)
        self.house, self.xp = character.house.as_json(), character.xp
        return self
