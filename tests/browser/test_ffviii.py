"""The FFVIII RPG on a phone, from an empty character to a won battle."""

import re

from playwright.sync_api import expect

from tests.browser.battles import choose, on_stage, open_window
from tests.browser.pages import answered, check_page, press, type_dice
from tests.visitor import act, guest, start_with


def test_a_cadet_is_built_draws_casts_summons_and_wins_with_a_limit_break(gm, phone):
    table = gm.post("/tables/new/", name="Balamb", system="ffviii").location
    page = phone(guest(gm, table, "Ada"), table, has_touch=True)
    build(page)
    hero = gm.get(f"{table}battle/prepare/").value("heroes")
    start_with(gm, table, "caterchipillar")
    expect(page.locator(".turn")).to_contain_text("for turn order")
    roll(page, page.locator(".turn"), "10,1,10,10,9", "Roll Speed")
    act(gm, table, action="begin")

    roll(page, choose(page, "Draw"), "9,1", "Draw and stock")
    expect(page.locator("#field")).to_contain_text("Holds Cure and Blizzard")
    act(gm, table, action="skip")

    expect(page.locator(".turn")).to_contain_text("Strength +2 from Fire ×8")
    fire = choose(page, "Magic", "Fire")
    check_page(page)
    on_stage(page, "caterchipillar-1").tap()
    roll(page, fire, "0,0,,,,1,9", "Cast")
    latest = open_window(page, "Log").locator(".log > li").first
    expect(latest.get_by_text("and the fresh roll failed").first).to_be_visible()
    expect(latest).to_contain_text("Strength falls to 10")
    colour = "face => getComputedStyle(face).backgroundColor"
    plus, minus = (latest.locator(f"summary .{sign}").last for sign in ("plus", "minus"))
    assert plus.evaluate(colour) != minus.evaluate(colour)
    open_window(page, "Table")
    act(gm, table, action="skip")

    roll(page, choose(page, "GF"), "6,4", "Summon")
    act(gm, table, action="set:number", who=hero, number="hp", value=15)
    act(gm, table, action="skip")
    roll(page, choose(page, "Limit"), "9,1,9,1,9,1", "Unleash")
    expect(page.locator("#battle h2")).to_have_text("Victory!")
    page.get_by_role("link", name="Sheet").click()
    expect(page.locator("#magic-in-stock")).to_contain_text("7 in stock")


def build(page):
    def step(name):
        page.get_by_role("link", name=f"Next: {name}").click()
        expect(page.locator(".step > h2")).to_have_text(name)

    page.get_by_role("button", name="Build your own hero").click()
    with answered(page):
        page.get_by_label("Name").fill("Leon")
    press(page, re.compile("^Gunblade Specialist"))
    step("Attributes")
    press(page, "Strength 4")
    expect(page.locator(".step .left")).to_have_text("17 points left")
    press(page, "Fill in")
    expect(page.get_by_role("button", name="Strength 10")).to_be_disabled()
    step("Skills")
    press(page, "Gunblade 1")
    expect(page.locator(".step")).to_contain_text("Action Value 10")
    press(page, "Choose the rest for me")
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_role("heading", name="Balamb")).to_be_visible()


def roll(page, form, faces, button):
    type_dice(page, form, *faces.split(","))
    press(page, button, form)
