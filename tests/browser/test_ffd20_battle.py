"""A level 10 FFd20 hero on a phone: an ordinary turn, and an attack out of turn."""

from playwright.sync_api import expect

from tests.browser.battles import choose, on_stage
from tests.browser.pages import answered, check_page, press, type_dice
from tests.browser.veterans import veterans_table
from tests.visitor import act, guest


def test_an_opportunity_does_not_hold_up_the_table(gm, phone):
    table, (hero,) = veterans_table(gm, ["paladin"], ["behemoth"] * 2)
    ada = guest(gm, table, "Ada")
    ada.post(f"{table}claim/", hero=hero)
    for who, initiative in ((hero, 99), ("behemoth-1", 90), ("behemoth-2", 80)):
        act(gm, table, action="set:number", who=who, number="initiative", value=initiative)
    act(gm, table, action="begin")
    page = phone(ada, table, has_touch=True)
    power = choose(page, "Attack", "Basic attack · Standard action · Melee")
    # A miss, so that no property of the weapon can knock the foe down or away.
    type_dice(page, power, 1)
    on_stage(page, "behemoth-1").tap()
    with answered(page):
        power.get_by_role("button", name="Attack").tap()
    expect(page.locator("#battle")).to_contain_text("misses Behemoth 1")

    press(page, "end turn")
    act(gm, table, action="move", who="behemoth-1")
    act(gm, table, action="end-turn", who="behemoth-1")
    expect(page.locator("#battle h2")).to_have_text("Behemoth 2's turn")
    choose(page, "React", "Opportunity attack")
    check_page(page)
    press(page, "Attack", page.locator(".turn"))
    expect(page.locator("#log")).to_contain_text("makes an opportunity attack")
    expect(page.locator("#battle h2")).to_have_text("Behemoth 2's turn")
    expect(page.locator(".turn")).to_have_count(0)


def test_cover_is_ticked_for_one_target_of_an_area(gm, phone):
    table, (hero,) = veterans_table(gm, ["black-mage"], ["goblin"] * 3, "elementalist")
    act(gm, table, action="set:number", who=hero, number="initiative", value=99)
    act(gm, table, action="begin")
    page = phone(gm, table)
    power = choose(page, "Attack", "Fire")
    for who in ("goblin-1", "goblin-2"):
        on_stage(page, who).click()
    power.locator("summary", has_text="Charge, cover and advantage").click()
    expect(power.locator(".heading")).to_have_count(2)
    first, second = (power.locator(f"[data-key=goblin-{at}] small") for at in (1, 2))
    before = first.inner_text()
    power.get_by_label("Goblin 2: Superior cover").check()
    expect(second).not_to_have_text(before)
    expect(first).to_have_text(before)
    check_page(page)
