"""The battle is one screen in every game, and an attack is three taps."""

import re

import pytest
from playwright.sync_api import expect

from rules import systems
from tests.browser.battles import choose, command, on_stage, open_window
from tests.browser.pages import answered, check_page, headline, press
from tests.browser.veterans import veterans_table
from tests.visitor import act, guest, sample_table

SMALL_PHONE = {"width": 390, "height": 664}
FITS = """() => {
    const page = document.documentElement, dock = document.querySelector(".dock");
    return page.scrollHeight <= innerHeight && document.body.scrollHeight <= innerHeight
        && dock.getBoundingClientRect().bottom <= innerHeight;
}"""


def tap(page, element):
    """Where it is. Playwright's own tap would first scroll to it."""
    expect(element).to_be_in_viewport(ratio=0.9)
    box = element.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.evaluate(FITS)


def attack_in_three_taps(page, first):
    tap(page, first)
    target = page.locator("[data-lit]").last
    tap(page, target)
    expect(target).to_have_attribute("data-picked", "")
    with answered(page):
        tap(page, page.locator(".offer[open] .confirm .primary"))
    expect(page.locator("#notice")).to_be_empty()


def can_attack(html):
    first_turn = "".join(html.split('<section class="turn"')[1:2])
    return re.search(r'class="command"[^>]*data-command="Attack"', first_turn)


def ready_to_attack(gm, table, game):
    """A player who plays the whole party, one of whom is to act."""
    ada = guest(gm, table, "Ada")
    for hero in set(re.findall(r'name="hero" value="(\w+)"', ada.get(table).text)):
        ada.post(f"{table}claim/", hero=hero)
    if game != "wizardry":
        act(gm, table, action="begin")
    while not can_attack(ada.get(table).text):
        page = gm.get(table)
        who = re.search(r'by-app" name="who" value="([^"]*)"', page.text)[1]
        gm.post(f"{table}battle/play/", seen=page.value("seen"), who=who)
    return ada


@pytest.mark.parametrize("game", systems.KEYS)
def test_an_attack_is_three_taps_and_nothing_scrolls(gm, phone, game):
    table = sample_table(gm, game)
    page = phone(ready_to_attack(gm, table, game), table, viewport=SMALL_PHONE, has_touch=True)
    command(page, "Attack")
    expect(page.locator("[data-lit]").first).to_be_attached()
    check_page(page)
    page.keyboard.press("Escape")
    before = page.locator("#stamp [name=seen]").input_value()
    attack_in_three_taps(page, page.locator(".turn-body:visible [data-command=Attack] > summary"))
    expect(page.locator("#stamp [name=seen]")).not_to_have_value(before)


def test_a_monsters_turn_is_three_taps_and_its_last_attack_leads_the_menu(gm, table, phone):
    act(gm, table, action="set:number", who="goblin-1", number="initiative", value=99)
    act(gm, table, action="begin")
    page = phone(gm, table, viewport=SMALL_PHONE, has_touch=True)
    attack_in_three_taps(page, page.locator(".turn-body:visible [data-command=Attack] > summary"))
    expect(page.locator(".turn-body:visible [data-command=Attack]")).to_contain_class("spent")
    press(page, "Undo")
    attack_in_three_taps(page, page.get_by_role("link", name="Last used"))
    expect(page.locator(".turn-body:visible [data-command=Attack]")).to_contain_class("spent")


def test_a_target_shows_its_chance_once_its_numbers_are_revealed(gm, table, player, phone):
    page = phone(player, table)
    choose(page, "Attack")
    goblin = on_stage(page, "goblin-1")
    expect(goblin).to_have_attribute("data-lit", re.compile(r"^\+\d+$"))
    bonus = int(goblin.get_attribute("data-lit"))
    act(gm, table, action="set:number", who="goblin-1", number="ac", value=bonus + 11)
    act(gm, table, action="set:scan", who="goblin-1")
    expect(goblin).to_have_attribute("data-lit", "50%")
    expect(page.locator(".hero[data-lit]")).to_have_count(0)


def test_a_tap_on_a_figure_tells_of_it_and_escape_goes_back(table, player, phone):
    page = phone(player, table, viewport=SMALL_PHONE, has_touch=True)
    tap(page, on_stage(page, "goblin-1"))
    expect(page.locator("#inspected")).to_contain_text("A long cap, a short knife")
    check_page(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Open Goblin 1")).to_be_focused()


def test_a_crowd_fits_a_phone_either_way_up_with_large_text_and_a_laptop(gm, phone):
    table, heroes = veterans_table(gm, ["paladin"] * 6, ["goblin"] * 12 + ["behemoth"])
    act(gm, table, action="set:number", who=heroes[0], number="initiative", value=99)
    act(gm, table, action="begin")
    page = phone(gm, table)
    outside = """() => {
        const stage = document.querySelector("[data-stage]").getBoundingClientRect();
        return [...document.querySelectorAll("[data-who]")].filter((actor) => {
            const { x, y, width, height } = actor.getBoundingClientRect();
            const hit = document.elementFromPoint(x + width / 2, y + height / 2);
            return y + height > stage.bottom || hit.closest("[data-who]") !== actor;
        }).map((actor) => actor.dataset.who);
    }"""
    for width, height, text in ((390, 664, 16), (390, 664, 22), (740, 340, 16), (1280, 800, 16)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => (document.documentElement.style.fontSize = `${size}px`)", text)
        assert (page.evaluate(FITS), page.evaluate(outside)) == (True, []), (width, text)
        expect(page.get_by_role("button", name="End turn")).to_be_in_viewport(ratio=0.99)


def test_a_tab_covers_the_battle_until_the_table_is_chosen_again(table, player, phone):
    page = phone(player, table, viewport=SMALL_PHONE, java_script_enabled=False)
    for name in ("Log", "Dice", "Menu"):
        expect(open_window(page, name)).to_be_in_viewport(ratio=0.99)
        expect(page.get_by_role("button", name="End turn")).to_be_hidden()
    open_window(page, "Table")
    expect(page.get_by_role("button", name="End turn")).to_be_in_viewport()


def test_a_monsters_whole_turn_is_three_taps_and_one_undo(gm, table, phone):
    act(gm, table, action="set:number", who="goblin-1", number="initiative", value=99)
    act(gm, table, action="set:number", who="goblin-2", number="initiative", value=98)
    act(gm, table, action="begin")
    page = phone(gm, table, viewport=SMALL_PHONE, has_touch=True)
    attack = page.locator(".turn-body:visible [data-command=Attack]")
    tap(page, attack.locator("> summary"))
    tap(page, page.locator(".hero[data-lit]", has_text="Quiet Thunder"))
    tap(page, page.get_by_role("button", name="and end the turn"))
    expect(headline(page)).to_have_text("Goblin 2's turn")
    press(page, "Undo")
    expect(headline(page)).to_have_text("Goblin 1's turn")
    expect(attack).not_to_contain_class("spent")


def test_wizardrys_back_rank_is_not_hidden_by_its_labels_on_a_phone(gm, phone):
    page = phone(gm, sample_table(gm, "wizardry"), viewport=SMALL_PHONE)
    slinger = page.locator(".theirs .actor").first
    figure, plate = (slinger.locator(it).bounding_box() for it in (".figure", ".plate"))
    assert figure["height"] >= 2 * plate["height"]
