import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

MAX_NAME = 40


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return super().get_by_natural_key(User.normalize_username(username or ""))

    def create_guest(self, name: str) -> "User":
        username = f"guest:{secrets.token_hex(8)}"
        return self.create_user(username, name=name, is_guest=True)


class User(AbstractUser):
    """The server's owner is its superuser. A guest only plays, with or without a password."""

    name = models.CharField("your name at the table", max_length=MAX_NAME)
    is_guest = models.BooleanField(default=False)
    # By game and role, how many of the hints for a first battle they have put away.
    hints_read = models.JSONField(default=dict, blank=True)

    objects: ClassVar[People] = People()
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def has_password(self) -> bool:
        """Without one, a guest is only their cookie, and a GM can pass their seat on."""
        return self.has_usable_password()

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise the first letter and add a space, so neither counts."""
        return str(super().normalize_username(username)).strip().casefold()


class Host(models.Model):
    """The server's own settings, in one row."""

    accounts_open = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "This server"

    @classmethod
    def allows_accounts(cls) -> bool:
        return cls.objects.filter(accounts_open=True).exists()
