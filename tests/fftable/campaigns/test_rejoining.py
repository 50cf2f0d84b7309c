from datetime import timedelta

import pytest
from django.db.models import F

from fftable.accounts.models import Host
from fftable.campaigns.models import Seat
from tests.fftable.factories import PASSWORD, HeroFactory, SeatFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh

ACCOUNT = {"name": "Ann", "username": "ann", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(table):
    [link] = table.manage("rejoin", table.ann).links("/rejoin/")
    return link


def test_the_link_brings_the_seat_and_its_hero_to_a_new_device(table, link, anyone):
    assert anyone.submit(link).path == table.url
    assert anyone.get(table.kiera.get_absolute_url()).status == 200


def test_the_lost_device_is_shut_out(table, link, anyone):
    anyone.submit(link)
    assert table.ann.get(table.url).status == 404
    assert table.ann.get(table.kiera.get_absolute_url()).status == 404


def test_the_link_works_once(link, anyone):
    anyone.submit(link)
    assert Browser().submit(link).status == 404


def test_a_preview_does_not_spend_the_link(table, link, anyone):
    assert "Rejoin as Ann" in Browser().get(link)
    assert anyone.submit(link).path == table.url


@pytest.mark.parametrize(("hours", "status"), [(23, 200), (25, 404)])
def test_the_link_lasts_a_day(link, anyone, hours, status):
    Seat.objects.update(rejoin_until=F("rejoin_until") - timedelta(hours=hours))
    assert anyone.submit(link).status == status


def test_a_new_link_voids_the_old(table, link, anyone):
    table.manage("rejoin", table.ann)
    assert anyone.get(link).status == 404


def test_a_revoked_link_is_void_and_the_guest_stays(table, link, anyone):
    form = table.gm.get(f"{table.url}members/").form(action="no-rejoin")
    assert not table.gm.send(form, action="no-rejoin").links("/rejoin/")
    assert (anyone.get(link).status, table.ann.get(table.url).status) == (404, 200)


def test_removing_the_guest_voids_the_link(table, link, anyone):
    table.manage("remove", table.ann)
    assert anyone.get(link).status == 404


def test_the_link_opens_that_campaign_alone(table, link, anyone):
    other = SeatFactory(user=table.ann.user).campaign.get_absolute_url()
    spare = HeroFactory(owner=table.ann.user).get_absolute_url()
    anyone.submit(link)
    assert [anyone.get(url).status for url in (other, spare)] == [404, 404]
    assert [table.ann.get(url).status for url in (other, spare)] == [200, 200]


def test_there_is_no_link_for_an_account(table, cid):
    SeatFactory(campaign=table.campaign, user=cid.user)
    page = table.manage("rejoin", cid)
    assert "Cid has an account" in page
    assert not page.links("/rejoin/")


def test_the_link_dies_when_its_guest_becomes_an_account(table, link, anyone):
    Host.objects.create(accounts_open=True)
    table.ann.submit("/sign-up/", **ACCOUNT)
    assert anyone.submit(link).status == 404


def test_the_link_cannot_make_an_account(link, anyone):
    Host.objects.create(accounts_open=True)
    anyone.submit(link)
    assert anyone.submit("/sign-up/", **ACCOUNT).status == 403


def test_an_account_that_uses_the_link_does_not_gain_the_seat(table, link, cid):
    cid.submit(link)
    assert fresh(table.kiera).owner.is_guest
    assert not cid.user.seats.exists()


def test_a_gm_cannot_get_a_link_for_another_tables_guest(table):
    seat = SeatFactory()
    assert "not at this table" in table.manage("rejoin", seat=seat.pk)
    assert not fresh(seat).rejoin


def test_the_guest_can_still_read_their_secret_rolls(table, link, anyone):
    table.ann.post(f"{table.url}roll/", expression="1d20 pick a pocket", secret="on")
    assert "pick a pocket" in anyone.submit(link)
