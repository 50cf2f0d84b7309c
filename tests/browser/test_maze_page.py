"""Steering in a maze on a phone."""

import re
from html import unescape

from playwright.sync_api import expect

from rules.adventures.schema.adventure import KIND
from rules.files.packs import write_pack
from rules.homemade.pieces import Piece
from rules.homemade.reading import read_entry
from tests.browser.pages import check_page
from tests.browser.test_stage import FITS
from tests.fftable.table.mazes import maze_data
from tests.visitor import act, guest, sample_table


def in_a_maze(gm, data):
    """A table, and a player at it."""
    table = sample_table(gm, "wizardry")
    act(gm, table, action="end", ending="victory")
    gm.post(f"{table}battle/finish/", seen=gm.get(table).value("seen"))
    pack = write_pack("wizardry", [Piece(KIND, read_entry(KIND, data))])
    asked = gm.upload(f"{table}workshop/import/", pack.encode()).text
    hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', asked))
    gm.post(f"{table}workshop/import/", **{name: unescape(it) for name, it in hidden.items()})
    ada = guest(gm, table, "Ada")
    ada.post(f"{table}claim/", hero=ada.get(table).value("hero"))
    gm.post(f"{table}adventure/start/", adventure=data["id"])
    return table, ada


def tap_square(page, x, y):
    spot = page.evaluate(
        """([x, y]) => new DOMPoint(x + 0.5, y + 0.5)
            .matrixTransform(document.querySelector(".chart-near").getScreenCTM()).toJSON()""",
        [x, y],
    )
    page.mouse.click(spot["x"], spot["y"])


def test_keys_a_swipe_and_the_map_steer_on_one_screen(gm, phone):
    table, ada = in_a_maze(gm, maze_data())
    page = phone(ada, table, viewport={"width": 390, "height": 664})
    bearing = page.locator(".maze-bearing")
    # The second press meets a wall, and the rest are made before the first is answered.
    for key in ("ArrowLeft", "w", "d", "ArrowUp", "w"):
        page.keyboard.press(key)
    expect(bearing).to_contain_text("East at 2,0")
    page.mouse.move(250, 150)
    page.mouse.down()
    page.mouse.move(120, 160)
    page.mouse.up()
    expect(bearing).to_contain_text("North at 2,0")
    assert page.evaluate(FITS)
    check_page(page)
    tap_square(page, 0, 0)
    expect(bearing).to_contain_text("West at 0,0")
    tap_square(page, 5, 5)
    page.get_by_label("Note", exact=True).press_sequentially("sad walls\n")
    expect(page.locator(".maze-notes")).to_contain_text("5,5 sad walls")
    expect(bearing).to_contain_text("West at 0,0")


def test_a_recap_leaves_room_for_the_view_and_so_does_choosing_a_hero(gm, phone):
    table, ada = in_a_maze(gm, maze_data())
    gm.post(f"{table}remember/", recap="show", last_fact=0, story="Much has happened. " * 40)
    for visitor in (ada, guest(gm, table, "Ben")):
        page = phone(visitor, table, viewport={"width": 390, "height": 664})
        expect(page.locator(".previously")).to_be_visible()
        assert page.locator(".maze-stage").bounding_box()["height"] > 150
