"""What reaches standard error, through the handler that the settings make."""

import io
import logging
from urllib.parse import quote

import pytest

from fftable.accounts.access import setup_secret
from fftable.live.tickets import Ticket
from fftable.web.codes import new_secret
from tests.fftable.pages import Browser
from tests.fftable.web.test_access import SECRET_LINKS


@pytest.fixture
def log(monkeypatch):
    handler = next(each for each in logging.getLogger().handlers if each.name == "stderr")
    monkeypatch.setattr(handler, "stream", io.StringIO())
    return handler.stream.getvalue


@pytest.fixture
def crashing(monkeypatch):
    """Every view fails, with an error that tells all that it was given."""

    def view(request, **parts):
        raise RuntimeError(request.get_full_path(), parts, request.POST.dict())

    monkeypatch.setattr("django.core.handlers.base.BaseHandler.make_view_atomic", lambda *_: view)
    return Browser(raise_request_exception=False)


@pytest.mark.parametrize("route", SECRET_LINKS)
def test_a_crash_on_a_secret_link_is_logged_without_it(crashing, log, route):
    page = crashing.get(route.replace("<slug:secret>", "moogle"))
    assert (page.status, "Something went wrong" in page) == (500, True)
    assert "Content-Security-Policy" in page.response
    assert f"Error: {route.replace('<slug:secret>', '[hidden]')}" in log()
    assert ("Traceback" in log(), "moogle" in log()) == (True, False)


def test_a_crash_while_signing_in_is_logged_without_the_password_or_the_invitation(crashing, log):
    secret = new_secret()
    crashing.submit(f"/sign-in/?next=%2Fjoin%2F{secret}%2F", username="cid", password="moo\\gle")
    assert "'username': 'cid', 'password': '[hidden]'" in log()
    assert secret not in log()


@pytest.mark.parametrize("logger", ["django.request", "uvicorn.error", "asyncio", "psycopg.pool"])
def test_secrets_are_hidden_whoever_logs_them(log, settings, monkeypatch, cid, logger):
    monkeypatch.setitem(settings.DATABASES["default"], "PASSWORD", "cactuar")
    ticket, session = Ticket(1, 2, False).signed(), cid.client.session.session_key
    secrets = [setup_secret(), ticket, quote(ticket), session, settings.SECRET_KEY, "cactuar"]
    secrets += [new_secret() for _ in range(50)]
    logging.getLogger(logger).error(" ".join(f"key=({each})" for each in secrets))
    assert log().split() == ["key=([hidden])"] * len(secrets)


def test_ordinary_words_are_left_alone(log):
    line = "MultiValueDictKeyError at /table/0123456789ab/ in select_for_update_view"
    logging.getLogger("django").error(line)
    assert log() == f"{line}\n"


def test_a_mistyped_link_is_not_logged_at_all(anyone, log):
    assert anyone.get("/join/moogle/").status == anyone.get("/jion/moogle/").status == 404
    assert log() == ""
