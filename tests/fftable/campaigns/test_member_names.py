"""No route gives two members of a table the same name."""

import pytest

from fftable.accounts.models import Host
from fftable.archive import closing
from fftable.archive.models import BinnedCampaign, Vacancy
from tests.fftable.archive.moving import exported, imported
from tests.fftable.factories import PASSWORD, AccountFactory, GuestFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh

spellings = pytest.mark.parametrize("name", ["bob", "Ｂｏｂ", "B\u200bob", "Bob\u202e"])


def names(campaign):
    return [str(each) for each in campaign.memberships.all()]


@spellings
def test_joining_as_a_guest(table, anyone, name):
    page = anyone.submit(f"/join/{table.campaign.invitation}/", name=name)
    assert "Bob is at this table already" in page


@pytest.mark.parametrize("name", ["Gwen (GM)", "Gwen（gm）", "Gwen ( G\u200bM )"])
def test_a_guest_cannot_join_marked_as_a_gm(table, anyone, name):
    assert "Leave “(GM)” out" in anyone.submit(f"/join/{table.campaign.invitation}/", name=name)


@pytest.mark.parametrize("path", ["/account/", "/sign-up/"])
def test_a_member_cannot_become_marked_as_a_gm(table, path):
    Host.objects.create(accounts_open=True)
    typed = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    assert "Leave “(GM)” out" in table.ann.submit(path, name="Gwen (GM)", **typed)


def test_joining_when_signed_in_asks_for_another_name(table):
    other, invitation = Browser(AccountFactory(name="BOB")), f"/join/{table.campaign.invitation}/"
    assert other.submit(invitation).status == 422
    other.submit(invitation, name="Robert")
    assert names(table.campaign) == ["Gwen", "Ann", "Bob", "Robert"]


def test_that_name_must_be_free_at_their_other_tables_too(table):
    seat = MembershipFactory(user__name="Bob")
    MembershipFactory(campaign=seat.campaign, user__name="Robert")
    page = Browser(seat.user).submit(f"/join/{table.campaign.invitation}/", name="Robert")
    assert "Someone at one of your tables is called Robert" in page


@spellings
def test_renaming(table, name):
    assert table.ann.submit("/account/", name=name).status == 422
    assert fresh(table.ann.user).name == "Ann"


def test_ones_own_name_can_be_spelt_another_way(table):
    table.ann.submit("/account/", name="ANN")
    assert fresh(table.ann.user).name == "ANN"


def test_people_at_different_tables_can_share_a_name(table, cid):
    assert "Your name is saved" in cid.submit("/account/", name="Bob")


def test_signing_up(table):
    Host.objects.create(accounts_open=True)
    typed = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    assert "is called bob" in table.ann.submit("/sign-up/", name="bob", **typed)
    assert fresh(table.ann.user).is_guest


def test_rejoining_as_someone_with_a_members_name(table):
    Browser(AccountFactory(name="Bob")).submit(
        table.manage("rejoin", table.ann).links("/rejoin/")[0]
    )
    assert names(table.campaign) == ["Gwen", "Bob 2", "Bob"]


def test_restoring_a_campaign_after_a_rename(table):
    closing.delete(table.campaign)
    table.bob.submit("/account/", name="Ann")
    notice = closing.restore(BinnedCampaign.objects.get())
    assert names(table.campaign) == ["Gwen", "Ann", "Ann 2"]
    assert "one is now Ann 2" in notice.text


def test_importing_a_file_whose_seats_share_a_name(table, cid):
    table.seat(GuestFactory(name="ann"))
    table.seat(GuestFactory(name="Cid"))
    imported(cid, exported(table.gm, table.campaign))
    assert [str(each) for each in Vacancy.objects.all()] == ["Ann", "Bob", "ann 2", "Cid 2"]


def test_a_file_with_a_name_that_shows_nothing_still_imports(table, cid):
    table.seat(GuestFactory(name="\u200b"))
    imported(cid, exported(table.gm, table.campaign))
    assert str(Vacancy.objects.last()) == "Unnamed"
