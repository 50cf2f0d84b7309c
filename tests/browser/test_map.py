"""A battle on a map, by tap and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import UNREACHABLE, answered, check_page, press, type_dice
from tests.on_map import table_on_map, tap_square, tokens_in
from tests.visitor import act, guest

SHORT_PHONE = {"width": 390, "height": 664}
CELLAR = {
    "rows": [".......#..", ".O.....#..", "..........", ".......#..", ".......#..", ".......#.."],
    "doors": [{"at": [7, 2, 7, 3], "open": False}],
    "start": [[0, 3], [0, 5], [1, 5], [5, 0]],
    "fog": True,
}
GOBLINS = [("goblin", (4, 2)), ("goblin", (3, 3)), ("goblin", (9, 2))]


def cellar(gm):
    """The black mage at 5,0 is first to act, and then the warrior at 0,3."""
    table, (warrior, *others, mage) = table_on_map(gm, CELLAR, GOBLINS)
    for who in others:
        act(gm, table, action="set:remove", who=who)
    for who, value in ((mage, 99), (warrior, 98)):
        act(gm, table, action="set:number", who=who, number="initiative", value=value)
    act(gm, table, action="begin")
    return table, warrior, mage


def playing(gm, phone, table, name, hero):
    player = guest(gm, table, name)
    player.post(f"{table}claim/", hero=hero)
    return phone(player, table, viewport=SHORT_PHONE)


def confirm(page, name):
    press(page, name, page.locator(".map-bar"))


def strike(page, *faces):
    form = page.locator(".offer[open]")
    type_dice(page, form, *faces)
    press(page, "Attack", form)


def stands(page, who, x, y):
    token = page.locator(f'.map-token[data-key="{who}"][data-x="{x:02}"][data-y="{y:02}"]')
    expect(token).to_have_count(1)


def test_two_phones_move_flank_burst_push_into_a_pit_open_a_door_and_win(gm, phone):
    table, warrior, mage = cellar(gm)
    at = {square: who for who, square in tokens_in(gm.get(table).text).items()}
    flanked, pushed, lurker = (at[square] for _, square in GOBLINS)
    for who, hp in ((flanked, 1), (pushed, 20), (lurker, 1)):
        act(gm, table, action="set:number", who=who, number="hp", value=hp)
    doomed = {"amount": -20, "stat": "saves", "until": "encounter"}
    act(gm, table, action="set:modifier", who=pushed, **doomed)
    ann, bo = playing(gm, phone, table, "Ann", warrior), playing(gm, phone, table, "Bo", mage)

    tap_square(bo, 5, 0)
    tap_square(bo, 5, 2)
    confirm(bo, "Move")
    stands(ann, mage, 5, 2)
    bo.locator("[data-command=Attack] > summary").click()
    tap_square(bo, 4, 2)
    expect(bo.locator(".offer[open]")).to_contain_text("Warning: this also hits Wawako Zako.")
    expect(bo.locator(".map-labels .odds")).to_have_count(3)
    tap_square(bo, 2, 4)
    expect(bo.locator(".map-labels .odds")).to_have_count(1)
    strike(bo, 19, 1, 1)
    press(bo, "End turn")

    expect(ann.locator(".turn h2")).to_have_text("Quiet Thunder")
    tap_square(ann, 4, 2)
    expect(ann.locator(".offer[open] label:has(:checked)")).to_contain_text("flanking +2")
    check_page(ann)
    assert ann.evaluate("document.documentElement.scrollHeight <= innerHeight")
    strike(ann, 19)
    stands(bo, warrior, 3, 2)
    press(ann, "End turn")
    act(gm, table, action="end-turn", who=pushed)

    expect(bo.locator(".stage-banner h2")).to_have_text("Wawako Zako's turn")
    bo.locator("[data-command=Powers] > summary").click()
    bo.locator(".offer > summary", has_text="Comet").click()
    expect(bo.locator("[data-lit]")).to_have_count(1)
    tap_square(bo, 3, 3)
    strike(bo, 19, 1, 1, 1)
    bo.locator(".map-chips").get_by_role("button", name="another way").click()
    tap_square(bo, 1, 1)
    confirm(bo, "Push")
    expect(ann.locator(".recent")).to_contain_text("falls into the pit")
    press(bo, "End turn")

    expect(ann.locator(".turn h2")).to_have_text("Quiet Thunder")
    tap_square(ann, 6, 2)
    confirm(ann, "Move")
    expect(ann.locator(".map-token")).to_have_count(4)
    tap_square(ann, 6.5, 2)
    confirm(ann, "Open the door")
    stands(bo, "goblin-3", 9, 2)
    tap_square(ann, 9, 2)
    strike(ann, 19)
    act(gm, table, action="end", ending="victory")
    for page in (ann, bo):
        expect(page.locator(".victory")).to_contain_text("Victory")


@pytest.mark.parametrize("tolerated", [UNREACHABLE])
def test_the_keyboard_previews_a_path_without_a_request_and_the_gm_taps_to_build(gm, phone):
    table, warrior, mage = cellar(gm)
    act(gm, table, action="set:place", who=mage, square="5,2")
    page = phone(gm, table, viewport={"width": 1280, "height": 800})
    page.context.set_offline(True)
    page.locator(".viewport").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#map-voice")).to_contain_text("Wawako Zako to 5,4: 2 squares. Provokes")
    expect(page.locator(".map-labels .threat")).to_have_count(1)
    page.context.set_offline(False)
    with answered(page):
        page.keyboard.press("Enter")
    stands(page, mage, 5, 4)

    # A page that has been offline reconnects in its own time, which could fall between two taps.
    page.reload()
    page.locator(".map-tools > summary").click()
    tap_square(page, 0, 3)
    tap_square(page, 8, 4)
    confirm(page, "Put")
    stands(page, warrior, 8, 4)
    page.locator(".map-tools").get_by_label("Door").check()
    tap_square(page, 1.5, 4.5)
    tap_square(page, 2.5, 4.5)
    confirm(page, "Add the door")
    expect(page.locator(".ground .doors > use")).to_have_count(2)
    check_page(page)


def test_in_a_crowd_a_tap_on_a_foe_fetches_the_attack(gm, phone):
    crowd = [("goblin", (3 + at // 5, at % 5)) for at in range(10)]
    field = {"rows": ["." * 7 + "R"] * 6, "start": [[2, 2], [0, 0], [0, 1], [0, 5]]}
    table, (warrior, *_) = table_on_map(gm, field, crowd)
    act(gm, table, action="set:number", who=warrior, number="initiative", value=99)
    act(gm, table, action="begin")
    ann = playing(gm, phone, table, "Ann", warrior)
    tap_square(ann, 7, 5)
    expect(ann.locator(".map-bar")).to_contain_text("7,5: rock")
    tap_square(ann, 1, 2)
    confirm(ann, "Shift")
    expect(ann.locator("[data-command=Attack][data-unsent]")).to_have_count(1)
    stands(ann, warrior, 1, 2)
    at = {square: who for who, square in tokens_in(ann.content()).items()}
    tap_square(ann, 3, 2)
    expect(ann.locator(".offer[open] [name=targets]:checked")).to_have_attribute(
        "data-aims", at[3, 2]
    )
