"""`fftable password`: the host's way to let someone back in."""

import sys
from argparse import Namespace
from getpass import getpass

from django.core.exceptions import ValidationError

from fftable.cli.store import opened, require_data
from rules.errors import Unreadable


def password(args: Namespace) -> int:
    require_data(args.data)
    with opened(args.data):
        print(_reset(args.name))
    return 0


def _reset(name: str) -> str:
    from fftable.accounts import passwords
    from fftable.accounts.models import User
    from fftable.storage.schema import is_behind, schema

    if is_behind(schema()):
        raise Unreadable("The database is not up to date. Run “fftable serve” once first.")
    username = User.normalize_username(name.encode(errors="replace").decode())
    user = User.objects.filter(username=username).first()
    if not user or not user.has_password:
        raise Unreadable(
            f"No account has the username “{username[:40]}”. "
            "A guest who never set a password needs a rejoin link instead."
        )
    try:
        passwords.reset(user, _ask(username))
    except ValidationError as error:
        raise Unreadable(" ".join(error.messages)) from None
    return f"{username} has the new password, is signed out everywhere, and can sign in at once."


def _ask(username: str) -> str:
    try:
        if not sys.stdin.isatty():
            return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
        typed = getpass(f"New password for {username}: ")
        again = getpass("The same again: ")
    except UnicodeError:
        raise Unreadable("The password is not UTF-8 text.") from None
    except (EOFError, KeyboardInterrupt):
        raise Unreadable("No password was given, so nothing is changed.") from None
    if typed != again:
        raise Unreadable("The two passwords differ, so nothing is changed.")
    return typed
