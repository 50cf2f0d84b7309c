"""Chromium against the real server. Any console error fails the test that caused it."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hurried import hurried_server
from tests.server import PATIENCE
from tests.visitor import act, guest, owner, sample_table

PHONE = {"width": 390, "height": 844}
# The headless shell draws pages as the others do, and is spared a window for each.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# A test taps faster than a person can. To the page, a second passes before each tap.
UNHURRIED = """
    const now = performance.now.bind(performance);
    let skipped = 0;
    addEventListener("pointerdown", () => (skipped += 1000), true);
    performance.now = () => now() + skipped;
"""

expect.set_options(timeout=1000 * PATIENCE / 2)


@pytest.fixture(scope="package")
def browser():
    """Not for the session, since Django's tests cannot run while Playwright's loop is alive."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("Chromium is not on the PATH; install it or set CHROMIUM")
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu"]
        )
        yield running
        running.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared, so a test makes tables and heroes of its own."""
    with hurried_server(tmp_path_factory.mktemp("data")) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def tolerated():
    """Console errors that a test expects, by part of their text."""
    return []


@pytest.fixture
def phone(browser, server, tolerated):
    """Opens a page on a device of its own, signed in as a visitor if one is given."""
    contexts, errors = [], []

    def open_page(visitor=None, path="/", real_pace=False, **options):
        options = {"viewport": PHONE, "reduced_motion": "reduce"} | options
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        if not real_pace:
            context.add_init_script(UNHURRIED)
        cookies = visitor.cookies.items() if visitor else ()
        context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
        page = context.new_page()
        page.set_default_timeout(1000 * PATIENCE / 2)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [each for each in errors if not any(part in each for part in tolerated)] == []


@pytest.fixture(scope="package")
def gm(server):
    return owner(server)


@pytest.fixture
def table(gm):
    return sample_table(gm)


@pytest.fixture
def player(gm, table):
    """Plays the first hero, who is first to act in a battle that has begun."""
    ada = guest(gm, table, "Ada")
    hero = ada.get(table).value("hero")
    ada.post(f"{table}claim/", hero=hero)
    act(gm, table, action="set:number", who=hero, number="initiative", value=99)
    act(gm, table, action="begin")
    ada.hero = hero
    return ada
