import re

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.visitor import guest, sample_table


def display_link(gm, table):
    members = gm.post(f"{table}members/", htmx=True, action="display").text
    return re.search(r'href="(/display/[^"]*)"', members)[1]


def test_a_display_follows_the_table_until_it_is_revoked(phone, gm, table, tolerated):
    screen = phone(path=display_link(gm, table), viewport={"width": 1280, "height": 720})
    gm.post(f"{table}chat/", text="Kupo")
    expect(screen.get_by_text("Kupo")).to_be_in_viewport()
    check_page(screen)
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tolerated.append("404")
    gm.post(f"{table}members/", action="no-display")
    expect(screen.get_by_role("heading", name="Nothing here")).to_be_visible()


def test_long_names_leave_room_for_wizardrys_back_row(phone, gm):
    table = sample_table(gm, "wizardry")
    player = guest(gm, table, "W" * 40)
    hero = player.get(table).value("hero")
    player.post(f"{table}claim/", hero=hero)
    player.post(f"/heroes/{hero}/build/race/", pick="@name", text="M" * 40)
    screen = phone(path=display_link(gm, table), viewport={"width": 1920, "height": 1080})
    expect(screen.locator("#battle h2")).to_contain_text(f"Still to choose: {'M' * 40}")
    expect(screen.locator(".rank.ours").last).to_be_in_viewport(ratio=1)
