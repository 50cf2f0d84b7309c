from datetime import timedelta
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fftable.accounts.models import Host
from fftable.archive import housekeeping
from fftable.web import rates
from fftable.web.addresses import client_address
from fftable.web.models import Count, Receipt
from tests.fftable.pages import Browser
from tests.fftable.web.test_access import SECRET_LINKS

ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def later(monkeypatch, settings):
    """Every limit is 2, and time stands still until it is moved on."""
    settings.LIMITS = dict.fromkeys(settings.LIMITS, 2)
    clock = [rates.now()]
    monkeypatch.setattr(rates, "now", lambda: sum(clock))
    return clock.append


def chat(table, player, text="Kupo", **more):
    return player.post(f"{table.url}chat/", text=text, **more)


def test_a_post_past_the_rate_is_refused_with_the_wait_and_does_nothing(table, later):
    assert [chat(table, table.ann).status for _ in range(2)] == [200, 200]
    later(59)
    page = chat(table, table.ann, "One too many")
    assert (page.status, page.response["Retry-After"]) == (429, "1")
    assert page.html.endswith("so that was not done. Try again in 1 second.")
    assert "One too many" not in table.ann.get(table.url)
    later(1)
    assert [chat(table, table.ann).status for _ in range(3)] == [200, 200, 429]


def test_the_rate_is_each_persons_own_on_all_their_devices(table):
    devices = (table.ann, table.ann, Browser(table.ann.user, **ELSEWHERE), table.bob)
    assert [chat(table, each).status for each in devices] == [200, 200, 429, 200]


def test_a_plain_form_can_be_sent_again_from_the_refusal(table, later):
    text = 'A long "speech" <b>'
    page = [chat(table, table.ann, each, htmx=False) for each in ("a", "b", text)][-1]
    assert (page.status, "<b>" in page.html) == (429, False)
    later(60)
    assert text in table.ann.send(page.form())


def test_a_refusal_never_holds_a_password(anyone):
    for name in "abc":
        page = anyone.submit("/sign-in/", username=name, password="moogle")
    assert (page.status, "moogle" in page.html) == (429, False)


def test_another_site_cannot_spend_the_rate(table):
    forged = Browser(table.ann.user, csrf=True)
    assert [chat(table, forged).status for _ in range(3)] == [403] * 3
    assert chat(table, table.ann).status == 200


def test_counting_costs_a_write_two_queries_and_a_page_none(table):
    for request, cost in ((lambda: chat(table, table.ann), 2), (lambda: table.log(table.ann), 0)):
        with CaptureQueriesContext(connection) as queries:
            request()
        assert sum("web_count" in each["sql"] for each in queries) == cost


def test_joining_is_counted_by_address(table, later):
    def join(name, **where):
        return Browser(**where).post(f"/join/{table.campaign.invitation}/", htmx=False, name=name)

    assert [join(name).status for name in "ABC"] == [302, 302, 429]
    assert "Try again in 15 minutes" in join("C")
    assert not table.campaign.memberships.filter(user__name="C").exists()
    assert join("D", **ELSEWHERE).status == 302
    later(15 * 60)
    assert join("C").status == 302


def test_signing_up_is_counted_by_address(anyone):
    Host.objects.create(accounts_open=True)
    assert [anyone.submit("/sign-up/").status for _ in range(3)] == [422, 422, 429]
    assert Browser(**ELSEWHERE).submit("/sign-up/").status == 422


@pytest.mark.parametrize("route", SECRET_LINKS)
def test_after_wrong_links_even_a_right_one_tells_nothing(table, anyone, later, route):
    tried = [anyone.get(route.replace("<slug:secret>", guess)).status for guess in "abc"]
    assert tried == [404, 404, 429]
    right = f"/join/{table.campaign.invitation}/"
    assert anyone.get(right).status == 429
    assert Browser(**ELSEWHERE).get(right).status == table.ann.get(table.url).status == 200
    later(15 * 60)
    assert anyone.get(right).status == 200


def test_reloading_a_dead_link_is_not_guessing(anyone):
    assert [anyone.get("/join/revoked/").status for _ in range(4)] == [404] * 4


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.1,192.0.2.1:4711, 10.0.0.9", "192.0.2.1"),
        ("::ffff:127.0.0.1", "[2001:db8:1:2:3:4:5:6]:4711", "2001:db8:1:2::"),
        ("127.0.0.1", "192.0.2.1, unknown", "0.0.0.0"),
    ],
)
def test_only_the_hosts_proxies_are_believed(rf, settings, peer, forwarded, client):
    settings.PROXIES = [ip_network("127.0.0.0/8"), ip_network("10.0.0.0/24")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_no_proxy_is_believed_by_default(rf):
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1")) == "127.0.0.1"


def test_a_running_server_prunes_what_has_expired_and_nothing_else(table, later, monkeypatch):
    now = timezone.now()
    for days in (29, 31):
        Receipt.objects.create(key=days)
        Receipt.objects.filter(key=days).update(created=now - timedelta(days=days))
    Browser().submit("/sign-in/", username="nobody", password="wrong")
    AccessAttempt.objects.update(attempt_time=now - timedelta(minutes=16))
    Session.objects.create(session_key="old", expire_date=now)
    later(15 * 60)
    rates.JOINS.add("lately")
    housekeeping.prune()
    assert chat(table, table.ann).status == 200
    assert [each.key for each in Receipt.objects.filter(key__in=("29", "31"))] == ["29"]
    assert sorted(each.key.split(":")[0] for each in Count.objects.all()) == ["JOINS", "POSTS"]
    assert not AccessAttempt.objects.exists()
    assert not Session.objects.filter(session_key="old").exists()
