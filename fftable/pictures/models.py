import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from fftable.pictures.uses import USES


def new_key() -> str:
    return f"pic-{secrets.token_hex(10)}"


class Picture(models.Model):
    """It belongs to an `album`, which is the code of a campaign or of a hero.

    A key means something only inside its album. So files carry keys unchanged, and naming the key
    of somebody else's picture finds nothing.
    """

    key = models.CharField(max_length=24, default=new_key)
    album = models.CharField(max_length=12, db_index=True)
    use = models.CharField(max_length=20)
    # Of the upright original, whose proportions every copy has.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # The bytes of all its copies.
    size = models.PositiveIntegerField()
    # Who may see it in a form that they have not saved yet.
    drafter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # When it was last known to be in use.
    needed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["key", "album"], name="one_picture_a_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def noun(self) -> str:
        return USES[self.use].noun


class Copy(models.Model):
    """A picture at one size, as a WebP file. A map's full copy is a JPEG."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="copies", db_index=False)
    size = models.CharField(max_length=10)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_copy_a_size")]

    def __str__(self) -> str:
        return self.size
