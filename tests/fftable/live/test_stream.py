"""The stream's ASGI app, driven in this process on a loop that runs only when asked to."""

import asyncio
import time
from urllib.parse import urlencode, urlsplit

import pytest

from fftable.asgi import application
from fftable.live import stream, tickets
from fftable.live.hub import hub
from tests.fftable.factories import AccountFactory, MembershipFactory
from tests.fftable.pages import Browser

CHANGED = b"event: changed\ndata:\n\n"


class Stream:
    def __init__(self, loop, url):
        self.loop, self.sent, self.inbox = loop, [], asyncio.Queue()
        address = urlsplit(url)
        scope = {"type": "http", "path": address.path, "query_string": address.query.encode()}
        self.task = loop.create_task(application(scope, self.inbox.get, self._send))
        self._run()
        self.status = self.sent.pop(0)["status"]

    async def _send(self, message):
        self.sent.append(message)

    def _run(self):
        for _ in range(10):
            self.loop.run_until_complete(asyncio.sleep(0))

    def heard(self):
        """What has arrived since the last time of asking."""
        self._run()
        sent, self.sent = self.sent, []
        return [each["body"] for each in sent if each["body"]]

    def hang_up(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        self._run()

    @property
    def closed(self):
        self._run()
        return self.task.done()


@pytest.fixture
def connect():
    loop, streams = asyncio.new_event_loop(), []

    def connect(url):
        streams.append(Stream(loop, url))
        return streams[-1]

    yield connect
    for each in streams:
        each.hang_up()
        each.task.result()
    loop.close()


def ticket(browser, url):
    return browser.get(f"{url}ticket/").response.json()["url"]


@pytest.fixture
def watch(table, connect):
    def watch(*browsers):
        streams = [connect(ticket(each, table.url)) for each in browsers]
        for each in streams:
            each.heard()
        return streams

    return watch


def test_a_stream_opens_by_telling_the_page_to_catch_up(table, connect):
    opened = connect(ticket(table.ann, table.url))
    assert (opened.status, opened.heard(), opened.closed) == (200, [CHANGED], False)


def test_a_stream_asks_the_database_nothing(table, connect, django_assert_num_queries):
    url = ticket(table.ann, table.url)
    with django_assert_num_queries(0):
        connect(url).hang_up()


@pytest.mark.parametrize("query", ["", "ticket=", "ticket=a:b:c", "ticket=%00%ff:é", "x=" * 5000])
def test_a_bad_ticket_is_not_found(connect, query):
    refused = connect(f"{stream.PATH}?{query}")
    assert (refused.status, refused.closed) == (404, True)


def test_a_ticket_cannot_be_altered(connect):
    player, gm = (tickets.Ticket(1, 2, is_gm).signed() for is_gm in (False, True))
    forged = f"{gm.rpartition(':')[0]}:{player.rpartition(':')[2]}"
    assert connect(f"{stream.PATH}?{urlencode({'ticket': forged})}").status == 404


def test_a_ticket_expires(table, connect, monkeypatch):
    url, later = ticket(table.ann, table.url), time.time() + tickets.LIFETIME + 2
    monkeypatch.setattr(time, "time", lambda: later)
    assert connect(url).status == 404


def test_a_change_says_nothing_but_that_there_is_one(table, watch, committed):
    streams = watch(table.gm, table.ann, table.bob)
    with committed():
        table.ann.post(f"{table.url}chat/", text="Kupo")
    assert [each.heard() for each in streams] == [[CHANGED]] * 3


def test_nobody_is_woken_before_the_change_is_committed(table, watch, committed):
    [bob] = watch(table.bob)
    with committed():
        table.ann.post(f"{table.url}chat/", text="Kupo")
        assert bob.heard() == []


def test_a_refused_form_wakes_nobody(table, watch, committed):
    [gm] = watch(table.gm)
    call = {"stat": "skill.arcana", "heroes": table.alek.code, "shown": "all"}
    with committed():
        opposed = {"opponent": "a guard", "bonus": 0, "d20:The opponent": "21"}
        page = table.gm.post(f"{table.url}call/", action="opposed", **call, **opposed)
    assert ("a d20 shows 1 to 20" in page, gm.heard()) == (True, [])


def test_a_secret_reaches_only_the_gms_stream(table, watch, committed):
    streams = watch(table.gm, table.ann)
    with committed():
        table.gm.post(f"{table.url}roll/", expression="1d20", secret="on")
    assert [each.heard() for each in streams] == [[CHANGED], []]


def test_another_table_hears_nothing(table, connect, committed):
    seat = MembershipFactory(user=table.ann.user)
    elsewhere = connect(ticket(table.ann, seat.campaign.get_absolute_url()))
    elsewhere.heard()
    with committed():
        table.ann.post(f"{table.url}chat/", text="Kupo")
    assert elsewhere.heard() == []


def test_changes_that_pile_up_become_one_message(table, watch):
    [ann] = watch(table.ann)
    for _ in range(5):
        hub.wake(table.campaign.pk)
    assert ann.heard() == [CHANGED]


def test_a_quiet_stream_shows_that_it_is_alive(table, connect, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT", 0.001)
    quiet = connect(ticket(table.ann, table.url))
    time.sleep(0.005)
    assert b"event: alive\ndata:\n\n" in quiet.heard()


def test_removing_a_member_closes_their_streams_alone(table, watch, committed):
    streams = watch(table.ann, table.ann, table.bob)
    with committed():
        table.manage("remove", table.ann)
    assert [each.closed for each in streams] == [True, True, False]


def test_a_removed_members_unused_ticket_is_void(table, connect, committed):
    url = ticket(table.ann, table.url)
    with committed():
        table.manage("remove", table.ann)
    assert connect(url).status == 404


def test_a_removal_between_the_check_and_the_watch_still_closes_the_stream(
    table, connect, monkeypatch
):
    watching = hub.watching

    def removed_first(given):
        hub.dismiss(given.campaign, given.user)
        return watching(given)

    monkeypatch.setattr(hub, "watching", removed_first)
    assert connect(ticket(table.ann, table.url)).closed


def test_a_member_who_is_invited_back_can_listen_again(table, connect, committed):
    with committed():
        table.manage("remove", table.ann)
    table.ann.submit(f"/join/{table.campaign.invitation}/")
    assert connect(ticket(table.ann, table.url)).status == 200


def test_rejoining_closes_the_lost_devices_stream(table, watch, committed):
    [lost] = watch(table.ann)
    with committed():
        Browser().submit(table.manage("rejoin", table.ann).links("/rejoin/")[0])
    assert lost.closed


def test_the_page_shows_who_is_connected(table, watch):
    [ann] = watch(table.ann)
    assert "Ann connected Bob away" in table.gm.get(table.url)
    ann.hang_up()
    assert "Ann away Bob away" in table.gm.get(table.url)


def test_arriving_and_leaving_wake_the_others(table, watch):
    [gm] = watch(table.gm)
    [ann] = watch(table.ann)
    assert gm.heard() == [CHANGED]
    ann.hang_up()
    assert gm.heard() == [CHANGED]


def test_a_second_tab_comes_and_goes_unnoticed(table, watch):
    bob, _ = watch(table.bob, table.gm)
    watch(table.gm)[0].hang_up()
    assert bob.heard() == []


def test_stopping_the_server_closes_every_stream(table, watch):
    streams = watch(table.gm, table.ann)
    hub.close_all()
    assert all(each.closed for each in streams)


def test_a_former_gms_streams_and_tickets_end_with_the_role(table, watch, connect, committed):
    cid = table.seat(AccountFactory())
    unused, (gwen, heir, ann) = ticket(table.gm, table.url), watch(table.gm, cid, table.ann)
    with committed():
        table.manage("hand-over", cid)
    assert (gwen.heard(), gwen.closed, heir.closed, ann.closed) == ([CHANGED], True, True, False)
    assert connect(unused).status == 404
    streams = watch(table.gm, cid)
    with committed():
        cid.post(f"{table.url}roll/", expression="1d20", secret="on")
    assert [each.heard() for each in streams] == [[], [CHANGED]]


def test_a_display_hears_what_is_public_until_it_is_revoked(
    table, anyone, watch, connect, committed
):
    url, [gm] = table.manage("display").links("^/display/")[0], watch(table.gm)
    screen, unused = connect(ticket(anyone, url)), ticket(anyone, url)
    assert (screen.heard(), gm.heard()) == ([CHANGED], [])
    with committed():
        table.gm.post(f"{table.url}roll/", expression="1d20", secret="on")
    assert screen.heard() == []
    with committed():
        table.ann.post(f"{table.url}chat/", text="Kupo")
    assert screen.heard() == [CHANGED]
    with committed():
        table.manage("no-display")
    assert (screen.closed, gm.closed, connect(unused).status) == (True, False, 404)
