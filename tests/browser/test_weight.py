"""How much a battle sends to a phone."""

import pytest
from playwright.sync_api import expect

from rules import systems
from tests.visitor import act, guest, sample_table

SENT = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map((it) => [new URL(it.name).pathname, it.transferSize])"""


@pytest.mark.parametrize("game", systems.KEYS)
def test_a_first_visit_is_at_most_400_kb_and_a_second_fetches_no_art(gm, phone, game):
    table = sample_table(gm, game)
    page = phone(gm, table)
    assert 100_000 < sum(size for _, size in page.evaluate(SENT)) <= 400_000
    page.goto("/healthz")
    page.goto(table)
    assert {size for path, size in page.evaluate(SENT) if "/art/" in path} == {0}


def test_the_update_that_brings_a_players_turn_is_at_most_15_kb(gm, table, phone):
    ada = guest(gm, table, "Ada")
    hero = ada.get(table).value("hero")
    ada.post(f"{table}claim/", hero=hero)
    act(gm, table, action="set:number", who=hero, number="initiative", value=99)
    page = phone(ada, table)
    page.evaluate("performance.clearResourceTimings()")
    act(gm, table, action="begin")
    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    assert 0 < max(size for path, size in page.evaluate(SENT)[1:] if path == table) <= 15_000


def test_a_compressed_file_that_has_not_changed_is_not_sent_again(server, phone):
    ask, sheet = phone().request.get, f"{server.url}/static/css/battle.css"
    first = ask(sheet).headers
    again = ask(sheet, headers={"If-None-Match": first["etag"]})
    assert (first["content-encoding"], again.status) == ("gzip", 304)
