"""The Destiny Wheel game on phones: building on the charts, and a battle on the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.battles import choose, command, open_window
from tests.browser.pages import answered, check_page, press, start_a_battle_with, type_dice, unfold
from tests.visitor import guest


def test_a_warrior_is_built_and_fights_through_poison_and_a_story_event(gm, phone):
    table = gm.post("/tables/new/", name="The Orchard", system="destiny").location
    ada, bo = (phone(guest(gm, table, name), table, has_touch=True) for name in "AB")
    build_a_warrior(ada)
    director = phone(gm, table)
    set_the_scene(director)
    take_places(director, ada, bo)
    fight(director, ada)
    for page in (director, ada, bo):
        expect(page.locator("#battle h2")).to_have_text("Victory!")
    bo.goto(f"{table}log/")
    log = bo.locator("main")
    expect(log).to_contain_text(re.compile(r"Steiner takes \d+ damage from poison"))
    expect(log).to_contain_text("Hailstorm")
    expect(log).to_contain_text("is drawn from the bag")


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()
    expect(page.locator(".step > h2")).to_have_text(name)


def node(page, name):
    return page.get_by_role("link", name=re.compile(f"^{name},"))


def select(page, name):
    node(page, name).locator("use").first.tap()
    expect(page.locator(".chosen h3")).to_contain_text(name)


def build_a_warrior(page):
    page.get_by_role("button", name="Build your own hero").click()
    with answered(page):
        page.get_by_label("Name").fill("Steiner")
    press(page, re.compile("^Warrior"))
    step(page, "Charts")
    select(page, "Riposte")
    expect(page.locator(".chosen")).to_contain_text("9 points through Squire's Drill")
    check_page(page)
    press(page, "Capture all 3")
    expect(node(page, "Riposte")).to_have_accessible_name(re.compile("captured"))
    expect(page.locator(".step .left")).to_have_text("3 points left")
    expect(node(page, "Battle Rhythm")).to_have_accessible_name(re.compile("too expensive"))
    select(page, "Battle Rhythm")
    press(page, "Pin as goal")
    page.get_by_role("link", name="Close").click()
    step(page, "Traits")
    press(page, "Perseverance 2")
    press(page, "Choose the rest for me")
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_role("heading", name="The Orchard")).to_be_visible()


def set_the_scene(page):
    start_a_battle_with(page, "Killer Bee")
    event = unfold(open_window(page, "GM"), "Add an Event")
    event.get_by_label("Name").fill("Hailstorm")
    event.get_by_label("First at tick").fill("1")
    event.get_by_label("Then every").fill("10")
    event.get_by_label("Falls on").select_option(label="One drawn from the bag")
    event.get_by_label("Brings").select_option(label="Damage")
    event.get_by_label("How much").fill("1")
    press(page, "Add an Event", event)
    open_window(page, "Table")


def take_places(director, ada, watcher):
    expect(ada.locator(".captions")).to_contain_text("Hailstorm")
    press(ada, "Move to column 7, row 2")
    for page in (director, watcher):
        expect(
            page.get_by_role("group", name="Steiner, column 7, row 2, facing left")
        ).to_be_visible()
    press(director, "Begin the battle")
    check_page(director)


def fight(director, ada):
    """The bee's first sting cannot miss, and the warrior waits until poison has struck."""
    for _ in range(60):
        headline = director.locator("#battle h2").inner_text()
        if headline == "Victory!":
            return
        poisoned = "from poison" in director.locator("#log").text_content()
        if "Steiner" in headline:
            same_moment(ada, director)
            attack(ada) if poisoned else guard(ada)
            same_moment(director, ada)
        elif poisoned or "Poison in" in director.locator(".captions").inner_text():
            guard(director)
        else:
            sting(director)
    raise AssertionError("The battle did not end")


def same_moment(page, leader):
    expect(page.locator("#field .place")).to_have_text(
        leader.locator("#field .place").all_inner_texts()
    )
    expect(page.locator("#battle h2")).to_have_text(leader.locator("#battle h2").inner_text())


def guard(page):
    press(page, "Guard", command(page, "More"))


def sting(page):
    power = choose(page, "Attack", "Sting")
    # The GM types both pools: the bee's all succeed, and the defender's all fail.
    ours, theirs = map(int, re.search(r"(\d+) dice against (\d+)", power.inner_text()).groups())
    type_dice(page, power, *"6" * ours, *"1" * theirs)
    press(page, "Attack", power)


def attack(page):
    power = choose(page, "Attack", "Bronze Sword")
    expect(power).to_contain_text(re.compile(r"Next at tick"))
    expect(power.locator(".chances b")).to_have_count(5)
    type_dice(page, power, 6, 6, 6, 6)
    press(page, "Attack", power)


@pytest.fixture
def charts(gm):
    builder = gm.post("/heroes/new/", system="destiny").location.removesuffix("class/")
    gm.post(f"{builder}class/", pick="class:sorcerer")
    return f"{builder}charts/"


def test_a_chart_zooms_and_keeps_its_place_through_a_capture(gm, charts, phone):
    page = phone(gm, charts, has_touch=True)
    chart, pane = page.locator("#wheel .pane > svg"), page.locator("#wheel .pane")
    assert page.locator("#wheel .is-open > circle").first.bounding_box()["width"] >= 36
    before = chart.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in on the Destiny Wheel").click()
    assert chart.bounding_box()["width"] == pytest.approx(before * 1.25, abs=1)
    page.locator("#wheel .is-open > use").first.tap()
    place = pane.evaluate("pane => [pane.scrollLeft, pane.scrollTop]")
    press(page, "Capture")
    assert chart.bounding_box()["width"] == pytest.approx(before * 1.25, abs=1)
    assert pane.evaluate("pane => [pane.scrollLeft, pane.scrollTop]") == place


def test_a_phone_shows_a_locked_node_with_its_way_and_the_reason(gm, charts, phone):
    page = phone(gm, charts, has_touch=True)
    select(page, "The Last Page")
    expect(page.get_by_text("opens at level 6")).to_be_in_viewport(ratio=0.99)
    # A trial tap fails if anything covers its target.
    page.get_by_text("opens at level 6").tap(trial=True)
    panel = page.locator(".chosen").bounding_box()
    assert panel["y"] - page.locator("#wheel").bounding_box()["y"] > 250


def test_a_node_is_captured_from_the_keyboard_and_from_the_list(gm, charts, phone):
    page = phone(gm, charts, viewport={"width": 1280, "height": 800})
    page.locator("#web a.is-open").first.focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Capture")).to_be_focused()
    with answered(page):
        page.keyboard.press("Enter")
    expect(page.locator("a.is-held")).to_have_count(1)
    check_page(page)
    page.get_by_role("link", name="Show as a list").click()
    expect(page.locator(".pane")).to_have_count(0)
    press(page, "Capture")
    expect(page.get_by_role("button", name="Give back")).to_have_count(2)
    check_page(page)


def test_no_label_as_the_browser_draws_it_overlaps_another(gm, charts, phone):
    page = phone(gm, charts)
    overlaps = """() => [...document.querySelectorAll(".pane")].flatMap((pane) => {
        const texts = [...pane.querySelectorAll("text")]
            .map((it) => [it, it.getBoundingClientRect()]);
        const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        return texts.filter(([one, a]) => texts.some(
            ([other, b]) => one.parentNode !== other.parentNode && meet(a, b)
        )).map(([it]) => it.textContent);
    })"""
    for job in ("warrior", "thief", "dan", "sorcerer", "theurge", "spellsword", "spiritualist"):
        gm.post(charts, pick=f"class:{job}")
        page.reload()
        assert page.locator(".pane text").count() > 100
        assert page.evaluate(overlaps) == [], job


def test_two_fingers_zoom_a_chart(gm, charts, phone):
    page = phone(gm, charts, has_touch=True)
    chart, pane = page.locator("#wheel .pane > svg"), page.locator("#wheel .pane")
    pane.scroll_into_view_if_needed()
    before, box = chart.bounding_box()["width"], pane.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    device = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 30), *(("touchMove", gap) for gap in range(50, 120, 10))):
        fingers = [{"x": x - gap, "y": y, "id": 1}, {"x": x + gap, "y": y, "id": 2}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert chart.bounding_box()["width"] > before * 1.5


def test_a_node_can_be_chosen_while_another_is_on_its_way(gm, charts, phone):
    page = phone(gm, charts)
    nodes = page.locator("#wheel a.node.is-open")
    second = nodes.nth(1).get_attribute("href").removeprefix("?look=")
    nodes.evaluate_all(
        """(all) => all.slice(0, 2).forEach((it) =>
            it.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true })))"""
    )
    expect(page.locator(".chosen button:focus")).to_have_attribute("value", f"way:{second}")
