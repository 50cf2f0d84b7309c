"""Watchers share a load, but never one that is older than their request."""

import pytest
from django.http import Http404

from fftable.campaigns import log, whispers
from fftable.table.loading import Arrival
from rules.core.log import LogLine
from tests.fftable.factories import GuestFactory, kiera


def together(table, *people):
    arrivals = [Arrival(table.campaign.code) for _ in people]
    return [it.watcher_or_404(each.user) for it, each in zip(arrivals, people, strict=True)]


def texts(watcher):
    return [event.text for line in watcher.lines() for event in line.events]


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


def test_a_player_who_shares_a_load_needs_no_query_for_their_seat_or_the_log(
    table, django_assert_num_queries
):
    log.announce(table.campaign, "Dawn.")
    first, second = Arrival(table.campaign.code), Arrival(table.campaign.code)
    first.watcher_or_404(table.ann.user)
    with django_assert_num_queries(0):
        watcher = second.watcher_or_404(table.bob.user)
        assert (str(watcher.membership), texts(watcher)) == ("Bob", ["Dawn."])


def test_a_stranger_causes_no_load(table, django_assert_num_queries):
    stranger = GuestFactory()
    with django_assert_num_queries(1), pytest.raises(Http404):
        Arrival(table.campaign.code).watcher_or_404(stranger)


def test_a_stranger_shares_no_load(table):
    first, second = Arrival(table.campaign.code), Arrival(table.campaign.code)
    first.watcher_or_404(table.ann.user)
    with pytest.raises(Http404):
        second.watcher_or_404(GuestFactory())


def test_a_seat_that_has_gone_since_the_last_load_is_refused(table):
    earlier = Arrival(table.campaign.code)
    earlier.watcher_or_404(table.bob.user)
    table.seat_of(table.bob).delete()
    assert table.bob.get(table.url).status == 404


def test_a_join_a_rename_a_role_and_a_line_since_the_last_load_are_all_seen(table):
    earlier = Arrival(table.campaign.code)
    earlier.watcher_or_404(table.ann.user)
    cid = table.seat(GuestFactory(name="Cid"))
    table.ann.user.name = "Anne"
    table.ann.user.save()
    table.campaign.memberships.filter(user=table.bob.user).update(is_gm=True, is_second=True)
    log.announce(table.campaign, "Dawn.")
    new, ann, bob = together(table, cid, table.ann, table.bob)
    assert (texts(new), str(ann.membership), bob.is_gm) == (["Dawn."], "Anne", True)


def test_of_those_who_share_a_load_only_its_two_members_read_a_whisper(table):
    cid = table.seat(GuestFactory(name="Cid"))
    whispers.send(table.seat_of(table.ann), str(table.seat_of(table.bob).pk), "Psst")
    watchers = together(table, table.ann, table.bob, cid, table.gm)
    assert list(map(texts, watchers)) == [["Psst"], ["Psst"], [], []]


def test_a_whisper_is_still_read_once_its_sender_has_left(table):
    whispers.send(table.seat_of(table.ann), str(table.seat_of(table.bob).pk), "Psst")
    table.seat_of(table.ann).delete()
    assert texts(*together(table, table.bob)) == ["Psst"]


def test_of_the_players_who_share_a_load_only_its_maker_reads_a_secret_roll(table):
    log.write(table.campaign, [LogLine("A 20")], confidant=table.seat_of(table.ann))
    watchers = together(table, table.bob, table.ann, table.gm)
    assert list(map(texts, watchers)) == [[], ["A 20"], ["A 20"]]


def test_the_lines_that_players_share_have_none_of_the_gms_secrets(table):
    log.write(table.campaign, [LogLine("A trap")])
    log.write(table.campaign, [LogLine("A door", public=True), LogLine("A key")])
    gm, ann = together(table, table.gm, table.ann)
    assert (texts(gm), texts(ann)) == (["A door", "A key", "A trap"], ["A door"])
