from django.db import models


class SigningKey(models.Model):
    """The one row that holds the key with which the stored sessions are signed."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
