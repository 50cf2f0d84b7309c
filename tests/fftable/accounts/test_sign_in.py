from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from tests.fftable.factories import PASSWORD, AccountFactory, GuestFactory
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


def test_a_lockout_leaves_others_at_the_same_address_alone(anyone, settings):
    settings.LIMITS = settings.LIMITS | {"WRONG_PASSWORDS": 12}
    AccountFactory(name="Vivi", username="vivi")
    fail(anyone, 20)
    assert "Welcome, Vivi" in sign_in(Browser(), "vivi")


def test_every_spelling_of_a_username_counts_against_it(anyone):
    for typed in ["cid", "Cid", "CID", " cId ", "ｃｉｄ"] * 2:
        sign_in(anyone, typed, "wrong")
    assert sign_in(anyone).status == 429


def test_signing_in_forgets_the_wrong_tries(anyone):
    fail(anyone, 9)
    sign_in(Browser())
    fail(anyone, 9)
    assert "Welcome, Cid" in sign_in(anyone)


def test_trying_during_a_lockout_does_not_lengthen_it(anyone):
    fail(anyone, 10)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=14))
    fail(anyone, 1)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert "Welcome, Cid" in sign_in(anyone)


def test_one_address_cannot_try_name_after_name(anyone, settings):
    settings.LIMITS = settings.LIMITS | {"WRONG_PASSWORDS": 3}
    assert [sign_in(anyone, name).status for name in "abcd"] == [200, 200, 200, 429]
    assert "Welcome, Cid" in sign_in(Browser(REMOTE_ADDR="192.0.2.7"))


def test_right_passwords_are_not_counted(settings):
    settings.LIMITS = settings.LIMITS | {"WRONG_PASSWORDS": 1}
    assert all("Welcome, Cid" in sign_in(Browser()) for _ in range(3))


def test_a_failure_is_stored_without_its_password_or_the_invitation_it_led_to(anyone):
    anyone.submit("/sign-in/?next=/join/moogle/", username="cid", password="kupo", next="moogle")
    stored = str(AccessAttempt.objects.values().get())
    assert ("moogle" in stored, "kupo" in stored) == (False, False)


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
