"""Watchers share a load, but never one that is older than their request."""

from fftable.table.loading import Arrival
from tests.fftable.factories import kiera


def test_those_who_arrive_together_load_the_table_once(table, django_assert_num_queries):
    first, second = Arrival(table.campaign.code), Arrival(table.campaign.code)
    first.watcher(table.seat_of(table.ann))
    with django_assert_num_queries(0):
        assert second.watcher(table.seat_of(table.bob)).viewer.heroes == {table.alek.code}


def test_one_who_arrives_after_a_load_sees_a_change_that_nobody_announced(table):
    earlier, seat = Arrival(table.campaign.code), table.seat_of(table.ann)
    assert len(earlier.watcher(seat).party_members) == 2
    table.place(table.bob, kiera())
    assert len(Arrival(table.campaign.code).watcher(seat).party_members) == 3


def test_the_session_is_that_of_the_load_and_not_of_an_older_row(table):
    seat = table.seat_of(table.ann)
    table.gm.post(f"{table.url}session/", action="begin-session", title="Dawn", seen=0)
    assert Arrival(table.campaign.code).watcher(seat).loaded.session.title == "Dawn"
