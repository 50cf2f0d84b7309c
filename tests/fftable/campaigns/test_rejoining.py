from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F

from fftable.accounts.models import Host, User
from fftable.archive import closing
from fftable.campaigns import membership
from fftable.campaigns.models import Membership
from tests.fftable.factories import (
    PASSWORD,
    GuestFactory,
    HeroFactory,
    MembershipFactory,
    PartyMemberFactory,
    kiera,
)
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


def test_the_lost_device_is_told_the_way_back(table, link, anyone):
    anyone.submit(link)
    assert "pick your name" in table.ann.get(table.url)


def test_the_link_works_once(link, anyone):
    anyone.submit(link)
    assert Browser().submit(link).status == 404


def test_a_preview_does_not_spend_the_link(table, link, anyone):
    assert "Rejoin as Ann" in Browser().get(link)
    assert anyone.submit(link).path == table.url


@pytest.mark.parametrize(("hours", "status"), [(23, 200), (25, 404)])
def test_the_link_lasts_a_day(link, anyone, hours, status):
    Membership.objects.update(rejoin_until=F("rejoin_until") - timedelta(hours=hours))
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
    other = MembershipFactory(user=table.ann.user).campaign.get_absolute_url()
    spare = HeroFactory(owner=table.ann.user).get_absolute_url()
    anyone.submit(link)
    assert [anyone.get(url).status for url in (other, spare)] == [404, 404]
    assert [table.ann.get(url).status for url in (other, spare)] == [200, 200]


def test_there_is_no_link_for_an_account(table, cid):
    MembershipFactory(campaign=table.campaign, user=cid.user)
    page = table.manage("rejoin", cid)
    assert "Cid has an account" in page
    assert not page.links("/rejoin/")


def test_the_link_dies_when_its_guest_becomes_an_account(table, link, anyone):
    Host.objects.create(accounts_open=True)
    table.ann.submit("/sign-up/", **ACCOUNT)
    assert anyone.submit(link).status == 404


def test_the_link_adds_the_seat_to_whoever_is_signed_in(table, link, cid, draft):
    cid.submit(link)
    assert set(cid.user.heroes.all()) == {draft, table.kiera}
    assert "Ann is back on another device, as Cid." in table.bob.get(table.url)


def test_a_gm_who_opens_the_link_does_not_spend_it(table, link, anyone):
    assert "The link is for Ann to open" in table.gm.submit(link)
    assert anyone.submit(link).path == table.url


def test_the_guest_who_opens_the_link_on_the_old_device_goes_to_the_table(table, link):
    assert table.ann.submit(link).path == table.url


def test_someone_who_came_back_under_another_name_ends_with_one_seat(table, link):
    again = table.seat(GuestFactory(name="Ann again"))
    hero = table.place(again, kiera())
    again.post(f"{table.url}roll/", expression="1d20 pick a lock", secret="on")
    assert "The two seats become one" in again.get(link)
    assert "pick a lock" in again.submit(link)
    assert [str(each) for each in table.campaign.memberships.all()] == ["Gwen", "Ann", "Bob"]
    assert set(again.user.heroes.all()) == {hero, table.kiera}


def test_heroes_at_no_table_come_too(table, link, anyone):
    spare = HeroFactory(owner=table.ann.user)
    anyone.submit(link)
    assert anyone.get(spare.get_absolute_url()).status == 200


def test_those_that_could_be_for_another_table_come_with_that_one(table, link, anyone):
    other, spare = MembershipFactory(user=table.ann.user), HeroFactory(owner=table.ann.user)
    anyone.submit(link)
    membership.issue_rejoin(other)
    anyone.submit(f"/rejoin/{other.rejoin}/")
    assert fresh(spare).owner == fresh(table.kiera).owner != table.ann.user


def test_a_hero_at_another_table_stays_there(table, link, anyone):
    other = MembershipFactory(user=table.ann.user).campaign
    hero = PartyMemberFactory(campaign=other, hero__owner=table.ann.user).hero
    anyone.submit(link)
    assert fresh(hero).owner == table.ann.user


def test_a_hero_of_a_deleted_campaign_waits_for_it(table, link, anyone):
    other = MembershipFactory(user=table.ann.user).campaign
    hero = PartyMemberFactory(campaign=other, hero__owner=table.ann.user).hero
    closing.delete(other)
    anyone.submit(link)
    assert fresh(hero).owner == table.ann.user


def test_the_bin_gives_up_this_tables_hero_and_not_another_tables(table, link, anyone):
    other = MembershipFactory(user=table.ann.user).campaign
    secret = PartyMemberFactory(
        campaign=other, hero__owner=table.ann.user, hero__name="Shadow"
    ).hero
    for hero in (table.kiera, secret):
        table.ann.submit(f"{hero.get_absolute_url()}delete/")
    anyone.submit(link)
    page = anyone.get("/deleted/")
    assert ("Kiera" in page, "Shadow" in page) == (True, False)


def test_a_loan_stays_with_the_seat(table, link, anyone):
    table.campaign.party_members.filter(hero=table.alek).update(borrower=table.seat_of(table.ann))
    anyone.submit(link)
    assert anyone.get(table.alek.get_absolute_url()).status == 200


def test_a_journal_entry_is_still_its_authors_to_delete(table, link, anyone):
    note = table.campaign.notes.create(title="Clues", shared=True, author=table.seat_of(table.ann))
    anyone.submit(link)
    assert "Delete" in anyone.get(note.get_absolute_url())


def test_a_battle_goes_on_from_the_new_device(battle, link, anyone):
    assert "Your move" in anyone.submit(link)


def test_a_gm_who_uses_the_link_and_sets_a_password_still_has_one_table(table, link, anyone):
    other = MembershipFactory(user=table.ann.user).campaign.get_absolute_url()
    anyone.submit(link)
    anyone.submit("/account/set-password/", **ACCOUNT)
    (thief := Browser()).submit("/sign-in/", username="ann", password=PASSWORD)
    assert [thief.get(url).status for url in (table.url, other)] == [200, 404]


def test_a_gm_cannot_get_a_link_for_another_tables_guest(table):
    seat = MembershipFactory()
    assert "not at this table" in table.manage("rejoin", seat=seat.pk)
    assert not fresh(seat).rejoin


def test_the_guest_can_still_read_their_secret_rolls(table, link, anyone):
    table.ann.post(f"{table.url}roll/", expression="1d20 pick a pocket", secret="on")
    assert "pick a pocket" in anyone.submit(link)


def test_whatever_points_to_a_user_is_moved_with_a_seat_or_deliberately_left():
    moved = {"Membership.user", "Hero.owner", "BinnedHero.owner"}
    # A drafted picture belongs to an unsaved form, which stays on the device that was lost.
    left = {"SeatRequest.user", "FormerSeat.user", "Scrap.keeper", "Picture.drafter"}
    assert moved | left == {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model is User
    }
