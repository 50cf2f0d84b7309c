"""Pictures are sent as soon as they are chosen."""

from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.fftable.pictures.samples import HEIC


def choose(page, data):
    file = {"name": "hero.jpg", "mimeType": "image/jpeg", "buffer": data}
    page.locator("[name=upload]").set_input_files(file)


def test_a_journal_picture_shows_its_progress_and_costs_no_typing(phone, gm, table, tolerated):
    tolerated.append("422")
    page, held = phone(gm, f"{table}journal/new/"), []
    page.get_by_label("Text").fill("The sign")
    choose(page, b"words")
    expect(page.locator("#notice")).to_contain_text("not a picture")
    page.route("**/pictures/journal/", lambda route: held.append(route))
    with page.expect_request("**/pictures/journal/"):
        choose(page, HEIC)
    expect(page.get_by_role("progressbar")).to_be_visible()
    check_page(page)
    held[0].continue_()
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 300)
    expect(page.locator("#preview")).to_contain_text("The sign")


def test_a_monsters_picture_shows_on_its_card_until_it_is_removed(phone, gm, table):
    page, held = phone(gm, f"{table}workshop/new/monster/"), []
    # The answer to what was typed before comes after the picture's.
    page.route("**/new/monster/", lambda route: held.append(route), times=1)
    with page.expect_request("**/new/monster/"):
        page.locator("[name=name]").fill("Grudge")
    choose(page, HEIC)
    expect(page.locator("[name=picture]")).not_to_have_value("")
    held[0].continue_()
    expect(page.locator("#card .figure")).to_have_js_property("naturalWidth", 300)
    page.get_by_role("button", name="Remove the picture").click()
    expect(page.locator("[src^='/pictures/']")).to_have_count(0)
