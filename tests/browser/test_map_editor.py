"""Drawing a map by hand, and looking around it."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(phone, gm, table):
    url = gm.post(f"{table}maps/", action="make", kind="floor", size="small").location
    return phone(gm, url)


def drag(page, tool, *points):
    page.locator(".map-tool", has_text=tool).first.click()
    box = page.locator("#easel .ground").bounding_box()
    for at, (x, y) in enumerate(points):
        page.mouse.move(box["x"] + x * box["width"] / 14, box["y"] + y * box["height"] / 11)
        if not at:
            page.mouse.down()
    page.mouse.up()


def stored(page):
    expect(page.locator("#easel .doors use")).to_have_count(1)
    return json.loads(page.request.get(f"{page.url}file/").text())


def test_strokes_that_got_no_answer_arrive_in_order_after_a_reload(page, tolerated):
    tolerated += ["ERR_FAILED", "htmx:"]
    page.route(page.url, lambda it: it.abort() if it.request.method == "POST" else it.continue_())
    drag(page, "Room", (2.5, 2.5), (5.5, 4.5))
    drag(page, "Door", (3.5, 2))
    expect(page.locator("#offline")).to_be_visible()
    page.reload()
    page.unroute(page.url)
    found = stored(page)
    assert found["doors"] == [{"at": [3, 2, 4, 2], "open": False}]
    assert [4, 2, 6, 2] in found["walls"]


def test_the_keyboard_draws_and_the_zoom_outlasts_the_update(page):
    page.locator(".map-tool", has_text="Door").click()
    page.locator(".viewport").focus()
    page.keyboard.press("+")
    zoomed = page.locator("#easel .ground").bounding_box()["width"]
    for key in ("ArrowDown", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert stored(page)["doors"][0]["at"] == [0, 1, 1, 1]
    assert page.locator("#easel .ground").bounding_box()["width"] == pytest.approx(zoomed, abs=1)
    assert zoomed > page.viewport_size["width"]
