"""Checking and resetting passwords. django-axes counts the wrong ones, by username and address."""

from collections.abc import Mapping

from axes.utils import reset as lift_lockout
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from fftable.accounts.models import User
from fftable.web import rates

MAX_PASSWORD = 200


class Typeable:
    """A password validator: what the sign-in form could not take must not be set."""

    def validate(self, password: str, user: User | None = None) -> None:
        if len(password) > MAX_PASSWORD or "\x00" in password:
            raise ValidationError(f"A password takes at most {MAX_PASSWORD} ordinary characters.")

    def get_help_text(self) -> str:
        return f"Your password can have up to {MAX_PASSWORD} characters."


def username_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Every spelling that signs in to an account counts against that account."""
    return User.normalize_username((credentials or {}).get("username") or "")[:150]


def confirm(request: HttpRequest, user: User, password: str) -> None:
    """Counts as signing in does, so a borrowed phone is no better a place to guess."""
    if authenticate(request, username=user.username, password=password) != user:
        raise ValidationError("That is not your password.")


def reset(user: User, password: str) -> None:
    """Which network the user is on is not known, so every network gets a fresh start."""
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    lift_lockout(username=user.username)
    rates.WRONG_PASSWORDS.forgive_everyone()
