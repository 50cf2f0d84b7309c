import pytest

from fftable.accounts.models import Host, User
from tests.fftable.factories import PASSWORD, AccountFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh


def sign_up(browser, username="vivi", name="Vivi"):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return browser.submit("/sign-up/", name=name, username=username, **passwords)


@pytest.fixture
def host():
    host = Browser(AccountFactory(is_superuser=True))
    host.submit("/account/open/", open="")
    return host


def test_a_server_starts_closed_to_new_accounts(anyone):
    page = sign_up(anyone)
    assert (page.status, "has not opened it to new accounts" in page) == (403, True)
    assert not User.objects.exists()


def test_only_the_owner_can_open_it(cid):
    cid.submit("/account/open/", open="")
    assert not Host.allows_accounts()


def test_anyone_can_sign_up_while_it_is_open(host, anyone):
    assert anyone.get("/sign-in/").links("/sign-up/")
    assert "Welcome, Vivi" in sign_up(anyone)


def test_a_new_account_is_neither_guest_nor_owner(host, anyone):
    sign_up(anyone)
    user = User.objects.get(username="vivi")
    assert (user.is_guest, user.is_superuser, user.is_staff) == (False, False, False)


def test_the_owner_can_close_it_again(host, anyone):
    host.submit("/account/open/")
    assert sign_up(anyone).status == 403
    assert not anyone.get("/sign-in/").links("/sign-up/")


def test_a_username_is_taken_in_every_letter_case(host, cid, anyone):
    page = sign_up(anyone, "CID")
    assert (page.status, "already exists" in page) == (422, True)


def test_a_username_taken_while_the_form_is_checked_is_refused(host, anyone, monkeypatch):
    monkeypatch.setattr(User, "set_password", lambda *_: AccountFactory(username="vivi"))
    page = sign_up(anyone)
    assert (page.status, "taken a moment ago" in page) == (422, True)


def test_a_guest_who_signs_up_keeps_their_seat_and_hero_on_any_device(host, table, anyone):
    sign_up(table.ann, "Ann", "Ann")
    anyone.submit("/sign-in/", username="ann", password=PASSWORD)
    for browser in (table.ann, anyone):
        assert browser.get(table.url).status == 200
        assert browser.get(table.kiera.get_absolute_url()).status == 200


def test_a_guest_whose_sign_up_is_refused_is_still_a_guest(host, table):
    assert sign_up(table.ann, "not a username").status == 422
    assert fresh(table.ann.user).is_guest


def test_a_guest_cannot_sign_up_on_a_closed_server(table):
    assert sign_up(table.ann).status == 403
    assert not table.ann.get("/account/").links("/sign-up/")


def test_anyone_can_change_their_name(table):
    table.ann.submit("/account/", name="  Annabel ")
    assert "Annabel" in table.gm.get(table.url)


@pytest.mark.parametrize("name", ["", " ", "\x00", "n" * 41])
def test_a_name_takes_one_to_forty_characters(cid, name):
    assert cid.submit("/account/", name=name).status == 422
