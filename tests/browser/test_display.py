import re

from playwright.sync_api import expect

from tests.browser.pages import check_page


def test_a_display_follows_the_table_until_it_is_revoked(phone, gm, table, tolerated):
    members = gm.post(f"{table}members/", htmx=True, action="display").text
    link = re.search(r'href="(/display/[^"]*)"', members)[1]
    screen = phone(path=link, viewport={"width": 1280, "height": 720})
    gm.post(f"{table}chat/", text="Kupo")
    expect(screen.get_by_text("Kupo")).to_be_in_viewport()
    check_page(screen)
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tolerated.append("404")
    gm.post(f"{table}members/", action="no-display")
    expect(screen.get_by_role("heading", name="Nothing here")).to_be_visible()
