"""A guest's cookie, and the password that they can set on a server that is closed to accounts."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from fftable.accounts.models import Host
from tests.fftable.factories import PASSWORD, HeroFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh


def set_password(browser, username="Ann", password=PASSWORD):
    typed = {"username": username, "password1": password, "password2": password}
    return browser.submit("/account/set-password/", **typed)


@pytest.fixture
def ann(table):
    assert "You can sign in as ann" in set_password(table.ann)
    return table.ann


def test_a_password_brings_back_everything_on_another_device(table, ann, anyone):
    other = MembershipFactory(user=ann.user).campaign
    spare = HeroFactory(owner=ann.user)
    anyone.submit("/sign-in/", username="ann", password=PASSWORD)
    urls = [each.get_absolute_url() for each in (table.campaign, other, table.kiera, spare)]
    assert [it.get(url).status for url in urls for it in (ann, anyone)] == [200] * 8


def test_it_does_not_let_a_guest_run_a_campaign(ann):
    assert "takes an account" in ann.submit("/tables/new/", name="Mine", system="ffd20")


def test_it_does_not_let_a_guest_be_made_a_gm(table, ann):
    assert "Ann is a guest" in table.manage("appoint", ann)


def test_it_does_not_open_a_closed_server(ann):
    assert ann.submit("/sign-up/").status == 403


def test_where_accounts_are_open_it_becomes_the_accounts_password(ann):
    Host.objects.create(accounts_open=True)
    ann.submit("/sign-up/", username="thief", password1="another one", password2="another one")
    user = fresh(ann.user)
    assert (user.is_guest, user.username, user.check_password(PASSWORD)) == (False, "ann", True)


def test_it_cannot_be_set_again_without_the_old_one(ann):
    set_password(ann, "thief", "another password")
    assert fresh(ann.user).check_password(PASSWORD)


def test_it_can_be_changed(ann):
    new = {"new_password1": "a moogle's pom", "new_password2": "a moogle's pom"}
    assert "is changed" in ann.submit("/account/password/", old_password=PASSWORD, **new)


def test_it_is_asked_for_before_the_guest_is_deleted(ann):
    assert ann.submit("/account/delete/", word="delete").status == 422


def test_it_stops_a_gm_from_passing_the_seat_on(table, ann):
    assert "Ann has a password" in table.manage("rejoin", ann)


def test_the_invitation_leads_its_owner_to_sign_in(table, ann, anyone):
    page = anyone.get(f"/join/{table.campaign.invitation}/")
    assert not page.forms_with(seat=str(table.seat_of(ann).pk))
    assert "I am Ann" in page


def test_a_username_that_is_taken_is_refused(table, cid):
    assert "already exists" in set_password(table.ann, "CID")
    assert not fresh(table.ann.user).has_password


def test_playing_on_a_later_day_renews_the_cookie_for_a_year(table, monkeypatch):
    table.ann.get(table.url)
    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    cookie = table.ann.get(table.url).response.cookies[settings.SESSION_COOKIE_NAME]
    assert cookie["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get(pk=cookie.value).expire_date == later + timedelta(days=365)


def test_the_cookie_is_renewed_once_a_day(table):
    table.ann.get(table.url)
    assert settings.SESSION_COOKIE_NAME not in table.ann.get(table.url).response.cookies


def test_a_visitor_who_is_not_signed_in_is_given_no_session():
    assert settings.SESSION_COOKIE_NAME not in Browser().get("/").response.cookies
