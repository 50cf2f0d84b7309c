"""A returning player picks their name from the invitation, and the GM answers."""

from datetime import timedelta

import pytest
from django.db.models import F

from fftable.accounts.models import User
from fftable.campaigns.models import SeatRequest
from fftable.campaigns.seat_requests import MAX_FOR_SEAT, MAX_FOR_TABLE
from tests.fftable.factories import PASSWORD, AccountFactory, GuestFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh


@pytest.fixture
def invitation(table):
    return f"/join/{table.campaign.invitation}/"


@pytest.fixture
def ask(table, invitation):
    return lambda who, player=table.ann: who.submit(invitation, seat=table.seat_of(player).pk)


@pytest.fixture
def asked(table, ask, anyone):
    """The form on the GM's page, once a new device has asked for Ann's seat."""
    ask(anyone)
    return table.gm.get(table.url).form(action="let-in")


def test_the_invitation_offers_the_players_and_not_the_gm(invitation, anyone):
    page = anyone.get(invitation)
    assert ["I am Ann" in page, "I am Bob" in page, "I am Gwen" in page] == [True, True, False]


def test_asking_opens_nothing(table, asked, anyone):
    assert (anyone.get(table.url).status, table.ann.get(table.url).status) == (404, 200)


def test_the_asker_and_the_gm_are_shown_the_same_number(table, invitation, asked, anyone):
    number = SeatRequest.objects.get().number
    assert f"your number is {number}" in anyone.get(invitation)
    assert f"Ann asks to come back, with the number {number}" in table.gm.get(table.url)


def test_the_gm_sees_it_on_the_members_page_too(table, asked):
    assert "Let Ann in" in table.gm.get(f"{table.url}members/")


def test_only_the_gm_is_told(table, ask, anyone, waking):
    with waking() as woken:
        ask(anyone)
    assert (woken, "come back" in table.bob.get(table.url)) == ({"Gwen"}, False)


def test_one_tap_gives_the_seat_and_its_hero(table, invitation, asked, anyone):
    assert "Ann is let in" in table.gm.send(asked, action="let-in")
    assert "Welcome back, Ann" in anyone.get(anyone.get(invitation).leads_to)
    assert anyone.get(table.kiera.get_absolute_url()).status == 200


def test_the_waiting_page_moves_on_only_once_there_is_an_answer(table, invitation, asked, anyone):
    assert "HX-Refresh" not in anyone.get(invitation, htmx=True).response
    table.gm.send(asked, action="let-in")
    assert "HX-Refresh" in anyone.get(invitation, htmx=True).response


def test_a_request_that_is_turned_down_says_so(table, invitation, asked, anyone):
    assert "Let Ann in" not in table.gm.send(asked, action="decline")
    assert "did not let you in as Ann" in anyone.get(invitation)
    assert table.gm.send(asked, action="let-in").status == 422


def test_a_player_cannot_let_anyone_in(table, asked):
    assert table.bob.send(asked, action="let-in").status == 403


def test_another_tables_gm_cannot_let_anyone_in(table, asked):
    seat = MembershipFactory(user=AccountFactory(), is_gm=True)
    asked.url = asked.url.replace(table.url, seat.campaign.get_absolute_url())
    assert Browser(seat.user).send(asked, action="let-in").status == 422


def test_letting_one_in_turns_down_the_others_who_asked(table, invitation, ask, asked):
    ask(rival := Browser())
    table.gm.send(asked, action="let-in")
    assert "did not let you in" in rival.get(invitation)


@pytest.mark.parametrize(("minutes", "status"), [(14, 200), (16, 422)])
def test_a_request_lasts_a_quarter_of_an_hour(table, asked, minutes, status):
    SeatRequest.objects.update(created=F("created") - timedelta(minutes=minutes))
    assert table.gm.send(asked, action="let-in").status == status


def test_a_new_invitation_voids_the_requests(table, asked):
    table.manage("renew")
    assert table.gm.send(asked, action="let-in").status == 422


def test_the_wrong_name_can_be_taken_back(table, invitation, ask, asked, anyone):
    anyone.submit(invitation, withdraw="")
    assert table.gm.send(asked, action="let-in").status == 422
    ask(anyone, table.bob)
    table.gm.send(table.gm.get(table.url).form(action="let-in"), action="let-in")
    assert fresh(table.alek).owner.name == "Bob"


def test_someone_who_is_turned_down_can_join_under_their_own_name(table, invitation, asked, anyone):
    table.gm.send(asked, action="decline")
    assert "Your name at the table" in anyone.get(invitation)
    assert "Vivi sits down" in anyone.submit(invitation, name="Vivi")


def test_asking_again_makes_no_second_request(ask, asked, anyone):
    ask(anyone)
    assert SeatRequest.objects.count() == 1


def test_a_seat_takes_only_so_many_requests(ask):
    pages = [ask(Browser()) for _ in range(MAX_FOR_SEAT + 1)]
    assert [page.status for page in pages] == [200] * MAX_FOR_SEAT + [422]
    assert User.objects.count() == 3 + MAX_FOR_SEAT


def test_a_table_takes_only_so_many_requests(table, ask):
    pages = [ask(Browser(), table.seat(GuestFactory())) for _ in range(MAX_FOR_TABLE + 1)]
    assert [page.status for page in pages] == [200] * MAX_FOR_TABLE + [422]


def test_nobody_can_ask_for_a_gms_seat(table, ask, anyone):
    assert "Gwen has an account" in ask(anyone, table.gm)
    assert not SeatRequest.objects.exists()


def test_nobody_can_ask_for_a_seat_at_another_table(invitation, anyone):
    assert anyone.submit(invitation, seat=MembershipFactory().pk).status == 422


def test_a_password_set_meanwhile_keeps_the_seat(table, asked):
    table.ann.submit("/account/set-password/", username="a", password1=PASSWORD, password2=PASSWORD)
    assert "Ann has a password" in table.gm.send(asked, action="let-in")
    assert table.ann.get(table.url).status == 200


def test_a_guest_of_two_tables_comes_to_hold_both_again(table, asked, anyone):
    second = MembershipFactory(user=table.ann.user)
    gm = Browser(
        MembershipFactory(campaign=second.campaign, user=AccountFactory(), is_gm=True).user
    )
    url = second.campaign.get_absolute_url()
    table.gm.send(asked, action="let-in")
    assert anyone.get(url).status == 404
    anyone.submit(f"/join/{second.campaign.invitation}/", seat=second.pk)
    gm.send(gm.get(url).form(action="let-in"), action="let-in")
    assert [anyone.get(each).status for each in (table.url, url)] == [200, 200]
