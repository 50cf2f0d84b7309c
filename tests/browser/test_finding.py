"""The sheet's tabs, and the search that stands in for a long list."""

from playwright.sync_api import expect

from tests.browser.pages import check_page, open_tab, pick, press, unfold
from tests.visitor import act


def test_a_tab_opened_by_keyboard_outlasts_a_roll_and_a_live_update(gm, table, player, phone):
    page = phone(player, f"/heroes/{player.hero}/")
    expect(page.locator("#skills")).to_be_hidden()
    page.get_by_role("radio", name="Battle").press("ArrowRight")
    press(page, "Roll Athletics")
    act(gm, table, action="set:number", who=player.hero, number="hp", value=7)
    expect(page.locator(".gauge.hp b")).to_contain_text("7/")
    expect(page.locator("#skills")).to_be_visible()


def test_a_tab_outlasts_a_roll_without_scripts(player, phone):
    page = phone(player, f"/heroes/{player.hero}/", java_script_enabled=False)
    open_tab(page, "Skills")
    page.get_by_role("button", name="Roll Athletics").click()
    expect(page.locator("#notice")).to_contain_text("Athletics")
    expect(page.locator("#skills")).to_be_visible()


def test_loot_is_picked_by_part_words_while_the_page_is_updated(gm, table, phone):
    act(gm, table, action="end", ending="victory")
    gm.post(f"{table}battle/finish/")
    page = phone(gm, f"{table}stash/")
    box = unfold(page, "Loot").get_by_role("combobox", name="Item 1")
    box.fill("DOWN phœn")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    gm.post(f"{table}stash/", action="hand-out", coin=77)
    expect(page.locator("#stash h2")).to_contain_text("77")
    check_page(page)
    page.get_by_role("listbox").get_by_role("option").click()
    press(page, "Hand out")
    expect(page.locator("#notice")).to_contain_text("For the stash: Phoenix down.")


def test_a_long_menu_sends_what_was_picked_and_never_words_that_found_nothing(gm, table, phone):
    page = phone(gm, f"{table}workshop/")
    form = page.locator("form", has=page.get_by_role("button", name="Copy this monster"))
    box = form.get_by_role("combobox")
    box.fill("zzz")
    form.get_by_role("button").click()
    assert box.evaluate("(it) => it.validationMessage") == "Choose one from the list."
    pick(form, "copy of", "king tonb")
    form.get_by_role("button").click()
    page.wait_for_url("**/?copy=tonberry-king")
