"""The pages at both widths, from the keyboard, and with no JavaScript."""

from playwright.sync_api import expect

from tests.browser.battles import choose, command, open_window
from tests.browser.pages import answered, check_page, pick, press, type_dice, unfold
from tests.visitor import act

STEPS = ("class", "feats", "powers", "numbers", "details")


def test_the_other_pages_are_accessible_and_fit_at_both_widths(gm, table, player, phone):
    builder = f"/heroes/{player.hero}/build/"
    visits = {
        None: ("/", "/sign-in/", "/rules/ffd20/classes/"),
        player: (f"{table}log/", f"{table}leave/", "/account/"),
        gm: (table, f"/heroes/{player.hero}/", *(f"{builder}{each}/" for each in STEPS)),
    }
    for visitor, paths in visits.items():
        page = phone(visitor)
        for path in paths:
            page.goto(path)
            # Contrast is slow to judge. A wide page shows the same colours, and more of them.
            for width in (390, 1280):
                page.set_viewport_size({"width": width, "height": 800})
                check_page(page, colours=width == 1280)


def test_a_hero_can_be_started_from_the_home_page_and_the_keyboard_follows_its_steps(gm, phone):
    page = phone(gm)
    page.locator('a[href="/play/wizardry/"]').first.click()
    page.get_by_role("button", name="Build a hero").click()
    page.get_by_role("link", name="Next: Class").press("Enter")
    expect(page.get_by_role("heading", name="Class", exact=True)).to_be_focused()


def tab_to(page, element, key):
    expect(element).to_be_attached()
    for _ in range(10):
        page.keyboard.press("Tab")
        if element.evaluate("(it) => it === document.activeElement"):
            return page.keyboard.press(key)
    raise AssertionError(f"Ten presses of Tab do not reach {element}")


def test_a_turn_can_be_taken_from_the_keyboard(table, player, phone):
    page = phone(player, table)
    attack = page.locator("[data-command=Attack]")
    tab_to(page, page.get_by_role("link", name="Skip to your turn"), "Enter")
    tab_to(page, attack.locator("> summary"), "Enter")
    tab_to(page, attack.get_by_role("radio").first, "Space")
    with answered(page):
        tab_to(page, attack.get_by_role("button", name="Attack"), "Enter")
    expect(page.locator(".turn .left")).to_have_text("Left: move, minor")
    expect(attack.locator("> summary")).to_be_focused()
    with answered(page):
        tab_to(page, page.get_by_role("button", name="End turn"), "Enter")
    expect(page.get_by_role("button", name="End turn")).to_have_count(0)


def test_the_keyboard_stays_where_its_button_was(gm, table, player, phone):
    page = phone(gm, table)
    page.get_by_role("link", name="Open Goblin 2").press("Enter")
    page.get_by_role("button", name="Show its numbers").press("Enter")
    expect(page.get_by_role("heading", name="Goblin 2")).to_be_focused()
    act(gm, table, action="set:damage", who="goblin-1", amount=99)
    expect(page.locator("#log")).to_contain_text("Goblin 1 takes 99")
    expect(page.get_by_role("heading", name="Goblin 2")).to_be_focused()


def test_the_roller_draws_the_odds_and_takes_real_dice(table, player, phone):
    page = phone(player, table)
    open_window(page, "Dice").get_by_label("Roll", exact=True).fill("2d6")
    expect(page.locator("#odds rect")).to_have_count(11)
    boxes = unfold(page.locator("#dice"), "Real dice").get_by_placeholder("d6")
    boxes.first.fill("3")
    boxes.last.fill("4")
    page.get_by_label("Label").fill("luck")
    with answered(page):
        page.locator("#dice").get_by_role("button", name="Roll").click()
    expect(page.locator("#log")).to_contain_text("Ada rolls 7 (luck)")
    expect(boxes.first).to_have_value("")
    expect(page.locator("#odds rect")).to_have_count(11)


def test_typed_dice_outlast_a_live_update_and_a_message(gm, table, player, phone):
    page = phone(player, table)
    power = choose(page, "Attack", "Basic attack")
    type_dice(page, power, 17)
    gm.post(f"{table}chat/", text="Hurry up")
    expect(page.locator("#log")).to_contain_text("Hurry up")
    open_window(page, "Log").get_by_label("Message").fill("Nearly there")
    press(page, "Send")
    expect(page.locator("#log")).to_contain_text("Nearly there")
    open_window(page, "Table")
    expect(power.get_by_label("To hit: d20")).to_have_value("17")


def test_the_boxes_on_a_sheet_follow_what_is_to_be_rolled(player, phone):
    page = phone(player, f"/heroes/{player.hero}/")
    form = unfold(page, "Roll with real dice")
    pick(form, "What to roll", "stealth")
    form.get_by_label("Stealth: 1d20").fill("20")
    with answered(page):
        page.keyboard.press("Enter")
    expect(page.locator("#notice .face")).to_have_text("20")


def test_the_rules_are_searched_as_you_type(phone, gm, table):
    page = phone(gm, "/rules/")
    page.get_by_label("Search everything").fill("OGRE savage")
    expect(page.locator("#found")).to_contain_text("AC 19")


def test_a_battle_and_the_builder_work_without_javascript(table, player, phone):
    page = phone(player, table, java_script_enabled=False)
    power = command(page, "Attack").locator("[data-forecast]").first
    power.locator("summary").first.click()
    power.get_by_label("Goblin 2").check()
    power.get_by_role("button", name="Real dice").click()
    power.get_by_label("To hit: d20").fill("1")
    power.get_by_role("button", name="Attack").click()
    expect(page.locator(".recent")).to_contain_text("misses Goblin 2")
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("button", name="End turn")).to_have_count(0)
    page.goto(player.post("/heroes/new/", system="ffd20").location)
    page.locator('button[value="race:elezen"]').click()
    expect(page.locator('button[value="race:elezen"]')).to_have_attribute("aria-pressed", "true")
