from django.db import models


class Receipt(models.Model):
    """A form that has been acted on."""

    key = models.CharField(max_length=32, primary_key=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key


class Count(models.Model):
    """How often someone has done something lately. See `rates`."""

    key = models.CharField(max_length=64, primary_key=True)
    times = models.PositiveIntegerField()
    # When the count starts again, in seconds since 1970.
    ends = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key
