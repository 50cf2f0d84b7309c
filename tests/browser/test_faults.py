"""Whatever fails, a player is told plainly, the page recovers by itself, and nothing counts twice.

tests/live_server has the same faults under a burst of actions, without a browser.
"""

import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.battles import open_window
from tests.browser.pages import UNREACHABLE, answered, headline, press
from tests.server import Server
from tests.visitor import act, owner

UNSURE = "That may not have reached the table. Try again in a moment: it will not count twice."


@pytest.fixture
def page(table, player, phone, tolerated):
    tolerated += UNREACHABLE
    page = phone(player, table, viewport={"width": 1280, "height": 800})
    expect(page.locator(".people")).to_contain_text("Ada connected")
    page.evaluate("window.neverReloaded = true")
    yield page
    assert page.evaluate("window.neverReloaded")


def offline(page):
    return page.get_by_text("You are offline, or the table is.")


def say(page, words=None):
    """Without words, it sends again whatever is still in the field."""
    if words:
        page.get_by_label("Message").fill(words)
    page.get_by_label("Message").press("Enter")


def said(page, words):
    return page.locator("#log li", has_text=words)


@contextmanager
def killed(server):
    server.stop(signal.SIGKILL)
    try:
        yield
    finally:
        server.start()


def plays_through(outage, page, gm, table):
    with answered(page):
        say(page, "Before the dark")
    with outage:
        expect(offline(page)).to_be_visible()
        say(page, "In the dark")
        expect(page.locator("#notice")).to_have_text(UNSURE)
    expect(offline(page)).to_be_hidden()
    act(gm, table, action="set:damage", who="goblin-1", amount=3)
    expect(said(page, "Goblin 1 takes 3 damage")).to_have_count(1)
    with page.expect_response("**/chat/"):
        say(page)
    expect(page.get_by_label("Message")).to_have_value("")
    for words in ("Before the dark", "In the dark"):
        expect(said(page, words)).to_have_count(1)


def test_a_phone_that_was_offline_catches_up_and_ends_nobodys_turn(gm, table, page, phone):
    watcher = phone(gm, table)
    page.context.set_offline(True)
    for _ in range(2):
        press(watcher, "End turn", watcher.locator(".turn:not(.lurking)"))
    now = headline(watcher).inner_text()
    page.get_by_role("button", name="End turn").click()
    expect(offline(page)).to_be_visible()
    page.context.set_offline(False)
    expect(headline(page)).to_have_text(now)
    expect(offline(page)).to_be_hidden()
    expect(headline(watcher)).to_have_text(now)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_form_whose_answer_was_lost_counts_once_when_it_is_sent_again(page):
    page.route("**/arrived/*", lambda route: route.abort())
    page.route("**/chat/", lose_the_answer, times=1)
    say(page, "Kupo")
    expect(page.locator("#notice")).to_have_text(UNSURE)
    # The page has caught up, and so has been given a new token.
    expect(said(page, "Kupo")).to_have_count(1)
    with page.expect_response("**/chat/"):
        say(page)
    expect(page.get_by_label("Message")).to_have_value("")
    assert said(page, "Kupo").count() == 1
    # To say the same once more on purpose is another matter.
    say(page, "Kupo")
    expect(said(page, "Kupo")).to_have_count(2)


def test_after_a_lost_answer_the_next_identical_roll_is_rolled(page):
    page.route("**/roll/", lose_the_answer, times=1)
    expression = open_window(page, "Dice").locator("[name=expression]")
    expression.fill("1d20 for luck")
    expression.press("Enter")
    expect(page.locator("#notice")).to_have_text("That did reach the table.")
    expect(said(page, "for luck")).to_have_count(1)
    expression.press("Enter")
    expect(said(page, "for luck")).to_have_count(2)


def test_a_form_that_never_arrived_says_so_and_keeps_its_words(page):
    page.route("**/chat/", lambda route: route.abort(), times=1)
    say(page, "Kupo")
    expect(page.locator("#notice")).to_have_text("That did not reach the table. Send it again.")
    say(page)
    expect(said(page, "Kupo")).to_have_count(1)


def test_a_refresh_that_fails_is_shown_and_tried_again(gm, table, page, tolerated):
    tolerated.append("status of 500")
    page.route(f"**{table}", lambda route: route.fulfill(status=500))
    gm.post(f"{table}chat/", text="Kupo")
    expect(page.get_by_text("This page could not be updated")).to_be_visible()
    page.unroute(f"**{table}")
    expect(said(page, "Kupo")).to_have_count(1)
    expect(page.get_by_text("This page could not be updated")).to_be_hidden()


def test_an_older_browser_gets_its_updates(gm, table, page):
    page.evaluate("delete AbortSignal.timeout")
    gm.post(f"{table}chat/", text="Kupo")
    expect(said(page, "Kupo")).to_have_count(1)


def test_play_goes_on_after_the_server_is_killed(server, gm, table, page):
    plays_through(killed(server), page, gm, table)


class TestOnPostgresql:
    @pytest.fixture
    def server(self, tmp_path, postgres):
        with Server(tmp_path, DATABASE_URL=postgres.new_database()) as running:
            yield running
        assert "Traceback" not in running.output

    @pytest.fixture
    def gm(self, server):
        return owner(server)

    def test_play_goes_on_after_the_database_restarts(self, postgres, gm, table, page, tolerated):
        tolerated += ["503", "status of 404"]
        plays_through(postgres.down(), page, gm, table)
