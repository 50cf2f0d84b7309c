"""What a person does on a page, and what every page must live up to."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# What Chromium and htmx print for a request that does not arrive.
UNREACHABLE = ("net::ERR_", "htmx:sendError", "htmx:afterRequest")


def check_page(page, colours=True):
    """No serious accessibility finding, and nothing wider than the screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The rule about regions is slow, and what it finds is never serious.
    rules = {"region": {"enabled": False}, "color-contrast": {"enabled": colours}}
    options = {"resultTypes": ["violations"], "preload": False, "rules": rules}
    found = page.evaluate("(options) => axe.run(options).then((it) => it.violations)", options)
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


@contextmanager
def answered(page):
    """Waits until the form that is sent inside has been answered and drawn."""
    with page.expect_response(lambda response: response.request.method == "POST") as sent:
        yield
    sent.value.finished()
    expect(page.locator("form.htmx-request")).to_have_count(0)


def headline(page):
    return page.locator("#battle h2")


def press(page, name, within=None):
    with answered(page):
        (within or page).get_by_role("button", name=name).first.click()


def unfold(within, text):
    """Opens a menu, and returns it."""
    summary = within.locator("summary", has_text=text).first
    menu = summary.locator("..")
    if menu.get_attribute("open") is None:
        summary.click()
    return menu


def open_tab(page, name):
    page.locator(".sheet-tabs label", has_text=name).click()


def pick(within, label, words):
    """Types into a picker, and takes the best match."""
    box = within.locator(".picker-search", has_text=label).get_by_role("combobox")
    box.fill(words)
    expect(box).to_have_attribute("aria-expanded", "true")
    box.press("Enter")
    return box


def type_dice(page, form, *faces):
    """Asks for the form's boxes, and fills those in sight in order. Too many unfold the rest."""
    press(page, "Real dice", form)
    boxes = form.locator(".real input:visible")
    expect(boxes.first).to_be_visible()
    if len(faces) > boxes.count():
        unfold(form, "More dice")
    for box, face in zip(boxes.all(), faces, strict=False):
        box.fill(str(face))


def start_a_battle_with(gm, *seen, hidden=()):
    """From the session page, through the encounter builder. Monsters are given by name."""
    gm.get_by_role("link", name="Prepare a battle").click()
    gm.get_by_role("button", name="Build an encounter").click()
    for name in (*seen, *hidden):
        with gm.expect_response(lambda response: "q=" in response.url):
            gm.get_by_label("Search by name").fill(name)
        with answered(gm):
            gm.get_by_role("button", name=f"Add {name}", exact=True).click()
    for name in hidden:
        with answered(gm):
            gm.locator(".groups > li", has_text=name).get_by_label("Hidden").check()
    gm.get_by_role("button", name="Start the battle").click()
    expect(gm.locator("#battle")).to_be_visible()
