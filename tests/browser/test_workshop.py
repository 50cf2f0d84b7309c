"""Making a monster on a phone, with the card following along."""

from playwright.sync_api import expect

from tests.browser.pages import answered, check_page, press


def test_a_gm_makes_a_monster(phone, gm, table):
    page = phone(gm, f"{table}workshop/new/monster/")
    card, name = page.locator("#card"), page.locator("[name=name]")
    name.fill("Frost Imp")
    expect(card).to_contain_text("Frost Imp")
    expect(name).to_be_focused()

    press(page, "Add an effect : On a hit")
    with answered(page):
        page.locator("[name='powers.0.hit.0.condition']").select_option(label="Blinded")
    press(page, "Add an effect : On a hit")
    press(page, "Remove Give a condition")
    expect(card).to_contain_text("dazed")
    expect(card).not_to_contain_text("blinded")
    expect(page.locator("[name='powers.0.hit.1.condition']")).to_have_value("dazed")

    page.get_by_label("Hit points").first.fill("0")
    expect(page.locator("#about-hp")).to_contain_text("from 1 to 9,999")
    check_page(page)
    page.get_by_label("Hit points").first.fill("41")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".made", has_text="Frost Imp")).to_contain_text("41 HP")


def test_a_search_that_finds_nothing_stops_save(phone, gm, table):
    page = phone(gm, f"{table}workshop/new/feat/")
    with answered(page):
        page.locator("[name=name]").fill("Frost Pin")
    box = page.locator(".picker [role=combobox]:visible").first
    page.locator("#fields details").evaluate_all("(all) => all.forEach((it) => (it.open = true))")
    box.fill("zzz")
    page.get_by_role("button", name="Save").click()
    expect(box).to_be_focused()
    assert "Frost Pin" not in gm.get(f"{table}workshop/").text
