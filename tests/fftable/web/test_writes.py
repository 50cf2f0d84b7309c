import pytest
from django.db import DatabaseError, connection

from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from tests.fftable.tables import gauge, track


def test_a_form_sent_twice_acts_once(table):
    form = table.ann.get(table.kiera.get_absolute_url()).form(action="damage")
    assert [table.ann.send(form, amount=7).status for _ in range(2)] == [200, 200]
    assert gauge(table.kiera, "hp") == 61 - 7


def test_the_same_values_from_the_next_page_act_again(table):
    page = table.ann.get(table.kiera.get_absolute_url())
    for _ in range(2):
        page = table.ann.send(page.form(action="damage"), amount=7)
    assert gauge(table.kiera, "hp") == 61 - 14


def test_two_forms_of_one_page_both_act(table):
    page = table.ann.get(table.kiera.get_absolute_url())
    table.ann.send(page.form(action="damage"), amount=7)
    table.ann.send(page.form(action="heal"), amount=2)
    assert gauge(table.kiera, "hp") == 61 - 5


def test_a_refused_form_has_not_spent_its_token(table):
    spend = {"amount": -10_000, "token": "same"}
    assert track(table.ann, table.kiera, "gil", **spend).status == 422
    track(table.ann, table.kiera, "gil", amount=10_000)
    assert "spends 10,000 gil" in track(table.ann, table.kiera, "gil", **spend)


def test_a_form_without_a_token_does_nothing(table):
    page = track(table.ann, table.kiera, "damage", amount=7, token="")
    assert (page.status, gauge(table.kiera, "hp")) == (409, 61)


@pytest.mark.parametrize(
    ("url", "model"),
    [("/heroes/new/", Hero), ("/tables/new/", Campaign), ("/tables/sample/", Campaign)],
)
def test_a_double_tap_makes_one_and_opens_it_twice(cid, url, model):
    first, second = (cid.post(url, system="ffd20", name="Ivalice", token="same") for _ in range(2))
    assert model.objects.get().code in first.leads_to
    assert second.leads_to == first.leads_to


def test_htmx_gets_the_live_part_alone(table):
    assert "<html" in table.ann.get(table.url).html
    assert "<html" not in table.ann.get(table.url, htmx=True).html


def test_a_plain_form_that_succeeds_is_redirected(table):
    assert table.ann.post(f"{table.url}chat/", text="Kupo", htmx=False).leads_to == table.url


def test_a_plain_form_that_is_refused_gets_the_whole_page_and_the_reason(table):
    page = table.ann.post(f"{table.url}chat/", text="", htmx=False)
    assert (page.status, "<html" in page.html) == (422, True)
    assert "A message takes 1 to 1,000 characters" in page


def test_pages_are_never_cached_and_load_nothing_from_elsewhere(table):
    headers = table.ann.get(table.url).response.headers
    assert headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_the_health_check_fails_without_the_database(anyone, monkeypatch):
    def unreachable():
        raise DatabaseError

    with monkeypatch.context() as patch:
        patch.setattr(connection, "cursor", unreachable)
        assert anyone.get("/healthz").status == 503
