from playwright.sync_api import expect

from tests.browser.pages import check_page
from tests.visitor import act, guest, sample_table

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_term_opens_its_meaning_by_keyboard(phone):
    page = phone(path="/rules/ffd20/races/")
    page.get_by_role("link", name="minor action").first.press("Enter")
    meaning = page.locator("#meaning")
    expect(meaning).to_contain_text("A quick extra in your turn")
    expect(meaning).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(meaning).to_be_empty()


def test_a_turn_reaches_another_page_and_a_hidden_table(phone, gm):
    table = sample_table(gm)
    ann = guest(gm, table, "Ann")
    hero = ann.get(table).value("hero")
    ann.post(f"{table}claim/", hero=hero)
    act(gm, table, action="set:number", who=hero, number="initiative", value=99)
    hidden, journal = phone(ann, table), phone(ann, f"{table}journal/")
    hidden.evaluate(HIDE, True)
    assert "Your move" not in hidden.title() + journal.title()
    act(gm, table, action="begin")
    expect(hidden).to_have_title("Your move · " + hidden.title().removeprefix("Your move · "))
    call = journal.locator("#summons").get_by_role("link")
    expect(call).to_contain_text("Your move")
    assert journal.title().startswith("Your move · ")
    check_page(journal)
    hidden.evaluate(HIDE, False)
    expect(hidden.locator("#summons")).to_be_empty()
