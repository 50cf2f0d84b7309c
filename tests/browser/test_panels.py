"""The page holds its panels, and fetches only what it lacks."""

from playwright.sync_api import expect

from tests.browser.battles import open_window
from tests.browser.pages import press, unfold
from tests.visitor import act


def settled(page):
    """The first update has come, which leaves out what is folded away."""
    expect(page.locator("#party [data-unsent]").first).to_be_attached()
    return page


def test_an_update_brings_the_new_line_and_not_the_party(gm, table, player, phone):
    page = settled(phone(player, table))
    with page.expect_response(lambda it: it.url.endswith(table) and "Kupo" in it.text()) as update:
        gm.post(f"{table}chat/", text="Kupo")
    assert 'id="party"' not in update.value.text()
    expect(page.locator("#log")).to_contain_text("Kupo")
    expect(page.locator("#party")).to_contain_text("Ada")


def test_a_held_form_is_sent_with_the_newest_revision(gm, table, player, phone):
    page = settled(phone(gm, table))
    act(player, table, action="end-turn", who=player.hero)
    expect(page.locator(f".turn[data-key='{player.hero}']")).to_have_count(0)
    ending = unfold(open_window(page, "GM"), "End the battle")
    ending.get_by_role("radio").first.check()
    press(page, "End", ending)
    open_window(page, "Table")
    expect(page.get_by_role("button", name="Finish and hand out rewards")).to_be_visible()


def test_a_held_form_sends_the_same_message_twice(table, player, phone):
    page = settled(phone(player, f"{table}#log"))
    for _ in range(2):
        page.get_by_label("Message").fill("Again")
        press(page, "Send")
    expect(page.locator("#log li", has_text="Again")).to_have_count(2)


def test_a_fold_is_fetched_when_opened_and_keeps_its_choice_once_closed(gm, table, player, phone):
    page = settled(phone(gm, table))
    allies = unfold(open_window(page, "Menu"), "Allies")
    hero = unfold(allies, "Mark a hero").get_by_role("radio").last
    hero.check()
    allies.locator("summary").first.click()
    player.post(f"{table}chat/", text="Kupo")
    expect(page.locator("#log")).to_contain_text("Kupo")
    unfold(page.locator("#party"), "Allies")
    expect(hero).to_be_checked()
