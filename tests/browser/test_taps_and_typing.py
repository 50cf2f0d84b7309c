"""Every tap and word that was meant arrives, and no other."""

import pytest
from playwright.sync_api import expect

from tests.browser.battles import open_window
from tests.browser.pages import UNREACHABLE, answered
from tests.server import soon

# As Safari on iOS sends them, with a `detail` of 1 every time. The clock is the test's.
TAP = """(button, at) => {
    performance.now = () => at;
    const { x, y } = button.getBoundingClientRect();
    const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
    return button.dispatchEvent(new MouseEvent("click", tap));
}"""


@pytest.mark.parametrize(("gap", "rolls"), [(200, 1), (600, 2)])
def test_a_double_tap_on_an_iphone_rolls_once(phone, gm, table, gap, rolls):
    page = phone(gm, f"{table}#dice", real_pace=True)
    button = page.locator("form[data-key=roller]").get_by_role("button", name="Roll").first
    with answered(page):
        button.evaluate(TAP, 0)
    button.evaluate(TAP, gap)
    open_window(page, "Log").get_by_label("Message").fill("Done")
    page.get_by_label("Message").press("Enter")
    expect(page.locator("#log li", has_text="Done")).to_have_count(1)
    expect(page.locator("#log li", has_text="1d20")).to_have_count(rolls)


@pytest.fixture
def builder(phone, gm, tolerated):
    tolerated += UNREACHABLE
    return phone(gm, gm.post("/heroes/new/", system="ffd20").location)


def type_offline(page, name):
    page.route("**/build/**", lambda route: route.abort())
    page.get_by_label("Name").fill(name)
    expect(page.locator("#notice")).to_have_text("This will be saved as soon as the table is back.")


def test_a_name_typed_offline_is_saved_when_the_table_is_back(builder, gm):
    type_offline(builder, "Freya Crescent")
    builder.unroute("**/build/**")
    expect(builder.locator("#side h2").first).to_have_text("Freya Crescent")
    assert "Freya Crescent" in gm.get("/").text


def test_it_is_saved_even_if_its_writer_has_left_the_page(builder, gm):
    type_offline(builder, "Quina Quen")
    builder.goto("/")
    builder.unroute("**/build/**")
    soon(lambda: builder.wait_for_timeout(100) or "Quina Quen" in gm.get("/").text)


def test_six_quick_taps_on_plus_give_six_points(phone, gm):
    """Luck starts at 3."""
    step = gm.post("/heroes/new/", system="ffviii").location.rsplit("/", 2)[0] + "/attributes/"
    page = phone(gm, step, real_pace=True)
    row = page.locator("form[data-key=luck]")
    row.locator("[value$=':more']").evaluate("(it) => [1, 2, 3, 4, 5, 6].map(() => it.click())")
    expect(row.locator(".score")).to_have_text("9")
