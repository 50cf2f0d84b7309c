import io
import sys
from contextlib import nullcontext

import pytest
from axes.models import AccessAttempt

from fftable.cli import password as command
from tests.cli.calls import call, complaint
from tests.fftable.factories import PASSWORD, GuestFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh

NEW = " a tonberry’s lantern "


def change(browser, old=PASSWORD, new=NEW, again=None):
    typed = {"old_password": old, "new_password1": new, "new_password2": again or new}
    return browser.submit("/account/password/", **typed)


def sign_in(password, username="cid"):
    return Browser().submit("/sign-in/", username=username, password=password)


def test_a_change_keeps_this_session_and_ends_the_others(cid):
    other = Browser(cid.user)
    assert "Your password is changed" in change(cid)
    assert other.get("/account/").leads_to.startswith("/sign-in/")
    assert "Welcome, Cid" not in sign_in(PASSWORD)
    assert "Welcome, Cid" in sign_in(NEW)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"old": "wrong"}, "That is not your password"),
        ({"again": "another"}, "didn’t match"),
        ({"new": "kupo"}, "too short"),
        ({"new": "password"}, "too common"),
        ({"new": "k" * 201}, "at most 200"),
    ],
)
def test_a_refused_change_changes_nothing(cid, typed, reason):
    page = change(cid, **typed)
    assert (page.status, reason in page) == (422, True)
    assert fresh(cid.user).check_password(PASSWORD)


def test_guessing_the_old_password_is_paused_and_leaves_no_password_stored(cid):
    for _ in range(10):
        change(cid, old="wrong")
    assert change(cid).status == 429
    assert fresh(cid.user).check_password(PASSWORD)
    stored = AccessAttempt.objects.get().post_data
    assert ("wrong" in stored, "lantern" in stored) == (False, False)


@pytest.fixture
def piped(monkeypatch, settings):
    (settings.DATA_DIR / "fftable.sqlite3").touch()
    monkeypatch.setattr(command, "opened", nullcontext)
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_the_host_resets_a_password_and_lifts_every_lockout(cid, piped, settings):
    settings.LIMITS = settings.LIMITS | {"WRONG_PASSWORDS": 10}
    for name in ["cid"] * 10 + ["nobody"] * 2:
        sign_in("wrong", name)
    piped(f"\ufeff{NEW}\r\n".encode())
    status, out, err = call("password", " Cid")
    assert (status, err, "lantern" in out) == (0, "", False)
    assert "Welcome, Cid" in sign_in(NEW)
    assert cid.get("/account/").leads_to.startswith("/sign-in/")


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("nobody", b"a long password", "No account has the username “nobody”"),
        ("guest:x", b"a long password", "rejoin link"),
        ("cid", b"", "too short"),
        ("cid", b"\xff" * 20, "not UTF-8"),
        ("cid", b"a long\x00password", "ordinary characters"),
    ],
)
def test_a_reset_that_cannot_be_done_says_why(cid, piped, name, data, reason):
    GuestFactory(username="guest:x")
    piped(data)
    assert reason in complaint("password", name)
    assert fresh(cid.user).check_password(PASSWORD)


@pytest.mark.parametrize(("again", "status", "kept"), [(NEW, 0, NEW), ("a slip", 2, PASSWORD)])
def test_a_terminal_is_asked_twice(cid, piped, monkeypatch, again, status, kept):
    piped(b"")
    typed = [NEW, again]
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(command, "getpass", lambda prompt: typed.pop(0))
    assert call("password", "cid").status == status
    assert fresh(cid.user).check_password(kept)


@pytest.mark.parametrize("command", ["password", "backup"])
def test_a_mistyped_folder_is_not_made(tmp_path, command):
    assert "Nothing is stored in" in complaint(command, "cid", "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()
