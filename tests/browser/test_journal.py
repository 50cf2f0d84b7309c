import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.battles import open_window
from tests.browser.pages import check_page
from tests.visitor import act


# At any hour, one of these is on another day than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "Pacific/Kiritimati"])
def test_dates_are_in_the_readers_time_zone_on_a_live_page(phone, player, table, zone):
    page = phone(player, f"{table}journal/", timezone_id=zone)
    for count in (1, 2):
        player.post(f"{table}journal/new/", title=f"Clue {count}", text="The mine")
        expect(page.locator("time")).to_have_count(count)
    for each in page.locator("time").all():
        local = datetime.fromisoformat(each.get_attribute("datetime")).astimezone(ZoneInfo(zone))
        expect(each).to_have_text(re.compile(rf"^{local.day} {local:%b}\w* {local.year}$"))


def test_a_blanked_entry_is_brought_back_from_its_history(phone, player, table):
    url = player.post(f"{table}journal/new/", title="Clues", text="The **mayor** lies").location
    page = phone(player, f"{url}edit/")
    page.get_by_label("Text").fill("")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="History").click()
    check_page(page)
    page.get_by_role("link", name="18 characters").click()
    check_page(page)
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("That version is back.")).to_be_visible()
    expect(page.locator(".prose")).to_have_text("The mayor lies")


def test_the_bestiary_follows_the_battle(phone, gm, player, table):
    page = phone(player, table)
    open_window(page, "Menu")
    page.get_by_role("link", name="Bestiary").click()
    expect(page.get_by_role("heading", level=2)).to_have_text(["Goblin", "Bomb"])
    act(gm, table, action="set:reveal", who="hidden-1")
    act(gm, table, action="set:scan", who="goblin-1")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Goblin", "Bomb", "Mandragora"])
    expect(page.locator(".studied")).to_contain_text("HP 32")
    check_page(page)
