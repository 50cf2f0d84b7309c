"""The session page while other things happen around it."""

import time

from playwright.sync_api import expect

from tests.browser.battles import choose, open_window
from tests.browser.pages import UNREACHABLE, answered, headline, press, type_dice, unfold
from tests.visitor import act


def first_attack(page):
    return choose(page, "Attack")


def test_an_update_keeps_focus_scroll_open_menus_and_typed_text(gm, table, player, phone):
    page = phone(player, table, viewport={"width": 1280, "height": 800})
    power = first_attack(page)
    power.get_by_label("Goblin 2").check()
    open_window(page, "Dice").get_by_label("Roll", exact=True).fill("4d6kh3")
    open_window(page, "Log")
    message = page.get_by_label("Message")
    message.fill("half a thou")
    top = message.bounding_box()["y"]
    act(gm, table, action="set:damage", who="goblin-1", amount=99)
    expect(page.locator("#log")).to_contain_text("Goblin 1 takes 99")
    expect(message).to_be_focused()
    expect(message).to_have_value("half a thou")
    expect(page.get_by_label("Roll", exact=True)).to_have_value("4d6kh3")
    expect(power.get_by_label("Goblin 2")).to_be_checked()
    expect(power.get_by_label("Goblin 2")).to_be_visible()
    assert abs(message.bounding_box()["y"] - top) < 2


def test_end_turn_is_in_sight_after_an_attack(table, player, phone):
    page = phone(player, table)
    power = first_attack(page)
    power.get_by_label("Goblin 2").check()
    unfold(power, "Charge, cover")
    press(page, "Attack", power)
    expect(page.get_by_role("button", name="End turn")).to_be_in_viewport()


def test_the_odds_appear_once_revealed_and_follow_what_is_ticked(gm, table, player, phone):
    page = phone(player, table)
    power = first_attack(page)
    goblin = power.locator("label", has_text="Goblin 1")
    bonus = int(goblin.locator("small").inner_text())
    act(gm, table, action="set:number", who="goblin-1", number="ac", value=bonus + 11)
    act(gm, table, action="set:scan", who="goblin-1")
    expect(goblin).to_contain_text("50% to hit")
    unfold(power, "Charge, cover").get_by_label("Combat advantage").check()
    expect(goblin).to_contain_text("60% to hit")


def test_a_stale_form_gets_the_fresh_page_and_keeps_what_was_typed(
    gm, table, player, phone, tolerated
):
    tolerated += ["status of 409"]
    page = phone(player)
    page.route("**/ticket/", lambda route: None)
    page.clock.pause_at(time.time() + 3600)
    page.goto(table)
    power = first_attack(page)
    power.get_by_label("Goblin 2").check()
    type_dice(page, power, 17)
    act(gm, table, action="set:remove", who="goblin-1")
    with page.expect_response(lambda response: response.status == 409):
        power.get_by_role("button", name="Attack").click()
    expect(page.locator("#notice")).to_contain_text("moved on")
    expect(page.locator("#field")).not_to_contain_text("Goblin 1")
    expect(power.get_by_label("To hit: d20")).to_have_value("17")


def test_a_double_tap_ends_one_turn(gm, table, player, phone):
    page = phone(gm, table)
    second = page.locator(".row:not(.lurking) .who b").nth(1).inner_text()
    with answered(page):
        page.get_by_role("button", name="End turn").first.dblclick(delay=200)
    expect(headline(page)).to_have_text(f"{second}'s turn")
    assert f"{second}&#39;s turn" in gm.get(table).text


def test_the_page_polls_where_no_stream_can_be_had(gm, table, player, phone, tolerated):
    tolerated += UNREACHABLE
    page = phone(player)
    page.route("**/stream?*", lambda route: route.abort())
    page.goto(table)
    gm.post(f"{table}chat/", text="Can you hear me?")
    expect(page.locator("#log")).to_contain_text("Can you hear me?")


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up(gm, table, player, phone):
    page, watcher = phone(player, table), phone(gm, table)
    hide = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    expect(watcher.locator(".people")).to_contain_text("Ada connected")
    page.evaluate(hide, True)
    expect(watcher.locator(".people")).to_contain_text("Ada away")
    gm.post(f"{table}chat/", text="While you were out")
    page.evaluate(hide, False)
    expect(page.locator("#log")).to_contain_text("While you were out")


def test_a_removed_members_page_closes(gm, table, player, phone, tolerated):
    tolerated += ["404", "htmx:"]
    page = phone(player, table)
    gm.post(f"{table}members/", action="remove", seat=gm.get(f"{table}members/").value("seat"))
    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
