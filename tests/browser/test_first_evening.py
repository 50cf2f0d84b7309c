"""One GM and two players on phones, from the first run to a won battle."""

import pytest
from playwright.sync_api import expect

from tests.browser.battles import choose
from tests.browser.hurried import hurried_server
from tests.browser.pages import (
    answered,
    check_page,
    open_tab,
    press,
    start_a_battle_with,
    type_dice,
    unfold,
)
from tests.visitor import PASSWORD

CID, TIFA = '<b>Cid</b> "=1+1"', "ティファ"


@pytest.fixture
def server(tmp_path):
    """One that nobody has used."""
    with hurried_server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output


def test_from_the_first_run_to_a_won_battle(server, phone):
    gm = phone(path=server.setup_path)
    invitation = found_a_campaign(gm)
    ada, bo = (join(phone(path=invitation), name) for name in ("Ada", "Bo"))
    build_by_hand(ada)
    build_in_a_tap(bo)
    expect(gm.locator("#party")).to_contain_text(CID)
    expect(gm.locator("#party")).to_contain_text(TIFA)
    expect(gm.locator(".people")).to_contain_text("Ada connected")
    answer_a_check(gm, ada, bo)
    start_a_battle(gm, ada, bo)
    for page in (gm, ada, bo):
        page.evaluate("window.neverReloaded = true")
    fight(gm, ada, bo)
    for page in (gm, ada, bo):
        expect(page.locator("#battle h2")).to_have_text("Victory!")
        assert page.evaluate("window.neverReloaded")
    check_page(gm)
    recover(gm, ada)


def found_a_campaign(gm):
    check_page(gm)
    gm.get_by_label("Your name at the table").fill("Mira")
    gm.get_by_label("Username").fill("mira")
    gm.get_by_label("Password", exact=True).fill(PASSWORD)
    gm.get_by_label("Password confirmation").fill(PASSWORD)
    gm.get_by_role("button", name="Make the account").click()
    gm.get_by_role("link", name="FFd20").click()
    gm.get_by_text("New campaign").click()
    gm.get_by_label("Name of the campaign").fill("The Crystal Road")
    check_page(gm)
    gm.get_by_role("button", name="Start it").click()
    gm.get_by_role("link", name="Invite players").click()
    invitation = gm.get_by_label("Invitation link").input_value()
    check_page(gm)
    gm.get_by_role("link", name="To the table").click()
    return invitation


def join(page, name):
    page.get_by_label("Your name at the table").fill(name)
    page.get_by_role("button", name="Join the table").click()
    page.get_by_role("button", name="Build your own hero").click()
    return page


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()
    expect(page.locator(".step > h2")).to_have_text(name)


def pick(page, code):
    with answered(page):
        page.locator(f'button[value="{code}"]').click()


def build_by_hand(page):
    with answered(page):
        page.get_by_label("Name").fill(CID)
    step(page, "Class")
    pick(page, "class:fighter")
    step(page, "Abilities")
    pick(page, "method:standard-array")
    check_page(page)
    step(page, "Race")
    page.get_by_role("link", name="What would change? Elezen").click()
    expect(page.locator(".preview", has_text="Speed 7")).to_be_visible()
    pick(page, "race:hume")
    pick(page, "bonus:str")
    step(page, "Equipment")
    page.get_by_role("link", name="Weapons", exact=True).click()
    expect(page.locator('button[value="buy:rapier"]')).to_be_visible()
    pick(page, "buy:longsword")
    expect(page.locator(".step")).to_contain_text("85 gil left")
    page.get_by_role("button", name="Sheet").click()
    strength = unfold(page.locator("#side"), "Strength")
    expect(strength).to_contain_text("18")
    expect(strength).to_contain_text("+2 Hume")
    check_page(page)
    page.get_by_role("button", name="Close", exact=True).click()
    finish(page)


def build_in_a_tap(page):
    with answered(page):
        page.get_by_label("Name").fill(TIFA)
    step(page, "Class")
    pick(page, "class:monk")
    finish(page)


def finish(page):
    press(page, "Choose the rest for me")
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_role("heading", name="The Crystal Road")).to_be_visible()


def answer_a_check(gm, ada, bo):
    call = unfold(gm, "Call for a check")
    call.get_by_label("Check").select_option(label="Strength check")
    call.get_by_label(TIFA).uncheck()
    press(gm, "Call", call)
    type_dice(ada, ada.locator(".call"), 11)
    check_page(ada)
    press(ada, "Roll +4")
    expect(bo.locator("#log")).to_contain_text(f"{CID} rolls Strength check 15: success.")


def start_a_battle(gm, ada, bo):
    start_a_battle_with(gm, "Goblin", hidden=["Gutter Rat"])
    for page in (ada, bo):
        press(page, "Roll initiative")
    expect(gm.locator("#log")).to_contain_text(f"{TIFA} rolls")
    press(gm, "Begin the battle")
    for page in (ada, bo):
        expect(page.locator(".moment")).to_contain_text("Round 1")
        assert "Gutter Rat" not in page.content()
    gm.get_by_role("link", name="Open Gutter Rat").click()
    check_page(gm)
    press(gm, "Reveal it")
    for page in (ada, bo):
        expect(page.locator("#field")).to_contain_text("Gutter Rat")


def fight(gm, ada, bo):
    """Typed d20s make every attack land: a critical hit for a hero, a plain one for a monster."""
    for _ in range(40):
        victory = gm.get_by_role("button", name="Declare victory")
        if victory.count():
            return press(gm, "Declare victory")
        name = gm.locator("#battle h2").inner_text().removesuffix("'s turn")
        page = {CID: ada, TIFA: bo}.get(name, gm)
        caught_up(page, gm)
        attack(page, page.locator(f'.turn[data-key="{turn_of(page, name)}"]'), name in (CID, TIFA))
        caught_up(gm, page)
    raise AssertionError("The battle did not end")


def turn_of(page, name):
    return page.locator(".turn", has=page.locator("h2", has_text=name)).get_attribute("data-key")


def caught_up(page, leader):
    expect(page.locator(".moment")).to_contain_text(leader.locator(".moment").text_content()[:7])
    expect(page.locator("#battle h2")).to_have_text(leader.locator("#battle h2").inner_text())


def attack(page, turn, hero):
    # A monster that has just appeared may act as well, and then each has a tab.
    if (tab := turn.locator("> .tab > input")).is_visible():
        tab.check()
    first_round = "Round 1" in page.locator(".moment").text_content()
    if hero or first_round:
        power = choose(page, "Attack", "Basic attack")
        target = power.get_by_role("radio").first if hero else power.get_by_label(CID)
        target.check()
        type_dice(page, power, 20 if hero else 19)
        if hero and first_round:
            check_page(page)
        press(page, "Attack", power)
    with answered(page):
        turn.locator("form", has=page.locator('[value="end-turn"]')).locator(".onward").click()


def recover(gm, ada):
    press(gm, "Finish and hand out rewards")
    wounded = ada.locator(".member", has_text=CID).locator("progress")
    left, most = (int(wounded.get_attribute(name)) for name in ("value", "max"))
    assert left < most
    ada.get_by_role("link", name="Sheet").click()
    expect(ada.locator(".gauge.hp")).to_contain_text(f"{left}/{most}")
    check_page(ada)
    open_tab(ada, "Skills")
    press(ada, "Roll Athletics")
    expect(gm.locator("#log")).to_contain_text(f"{CID} rolls Athletics")
    press(gm, "Extended rest")
    press(gm, "Finish the extended rest")
    expect(ada.locator(".gauge.hp")).to_contain_text(f"{most}/{most}")
