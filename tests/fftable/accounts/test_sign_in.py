from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from tests.fftable.factories import PASSWORD, GuestFactory
from tests.fftable.pages import Browser

pytestmark = pytest.mark.usefixtures("cid")


def sign_in(browser, username="cid", password=PASSWORD, **more):
    return browser.submit("/sign-in/", username=username, password=password, **more)


def fail(browser, times):
    for _ in range(times):
        sign_in(browser, password="wrong")


@pytest.mark.parametrize("typed", ["cid", "Cid", "CID", " Cid ", "ｃｉｄ"])
def test_letter_case_and_spaces_in_a_username_do_not_count(anyone, typed):
    assert "Welcome, Cid" in sign_in(anyone, typed)


def test_a_wrong_password_is_refused(anyone):
    assert "correct username and password" in sign_in(anyone, password=PASSWORD.upper())


def test_a_guest_has_no_password(anyone):
    guest = GuestFactory()
    assert "correct username and password" in sign_in(anyone, guest.username, guest.password)


def test_nine_wrong_tries_are_forgiven(anyone):
    fail(anyone, 9)
    assert "Welcome, Cid" in sign_in(anyone)


def test_ten_wrong_tries_lock_out_even_the_right_password(anyone):
    fail(anyone, 10)
    page = sign_in(anyone)
    assert (page.status, "Too many tries" in page) == (429, True)


def test_a_lockout_leaves_other_devices_alone(anyone):
    fail(anyone, 10)
    assert "Welcome, Cid" in sign_in(Browser(REMOTE_ADDR="192.0.2.7"))


def test_a_lockout_ends_after_fifteen_minutes(anyone):
    fail(anyone, 10)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert "Welcome, Cid" in sign_in(anyone)


def test_signing_in_leads_on_only_within_the_site(anyone):
    assert sign_in(anyone, next="/account/").path == "/account/"
    assert sign_in(Browser(), next="https://example.org/account/").path == "/"


def test_signing_out_ends_the_session(cid):
    cid.submit("/sign-out/")
    assert cid.get("/account/").leads_to.startswith("/sign-in/")
