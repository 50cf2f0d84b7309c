from fftable.accounts.access import setup_path
from fftable.accounts.models import User
from tests.fftable.factories import PASSWORD
from tests.fftable.pages import Browser

OWNER = {"name": "Gwen", "username": "gwen", "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_page_points_to_the_link_without_showing_it(anyone):
    page = anyone.get("/")
    assert "no owner yet" in page
    assert setup_path() not in page.html


def test_the_link_makes_the_owner_and_signs_them_in(anyone):
    assert "Welcome, Gwen" in anyone.submit(setup_path(), **OWNER)
    assert User.objects.get().is_superuser


def test_the_link_works_once(anyone):
    anyone.submit(setup_path(), **OWNER)
    assert Browser().submit(setup_path(), **OWNER | {"username": "second"}).status == 404
    assert User.objects.count() == 1


def test_a_wrong_link_is_not_found(anyone):
    assert anyone.submit(f"/setup/{'0' * 32}/", **OWNER).status == 404


def test_a_weak_password_is_refused_and_the_link_still_works(anyone):
    page = anyone.submit(setup_path(), **OWNER | {"password1": "kupo", "password2": "kupo"})
    assert (page.status, "too short" in page) == (422, True)
    assert "Welcome, Gwen" in anyone.submit(setup_path(), **OWNER)
