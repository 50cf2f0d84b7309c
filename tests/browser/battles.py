"""What a person does on the battle screen."""

from playwright.sync_api import expect

from tests.browser.pages import unfold


def open_window(page, name):
    """By its tab in the dock. Returns the window."""
    fragment = {"Table": "#battle", "GM": "#gm"}.get(name, f"#{name.lower()}")
    page.locator(f'.dock [href="{fragment}"]').click()
    return page.locator(fragment)


def command(page, name):
    """Opens a command of the turn in sight, and returns it."""
    found = page.locator(f'.turn-body:visible [data-command="{name}"]')
    if found.get_attribute("open") is None:
        found.locator("> summary").click()
    expect(found.locator("form").first).to_be_attached()
    return found


def choose(page, name, entry=""):
    """Opens an entry of a command, or else the one that the command opens by itself."""
    opened = command(page, name)
    if name == "Attack" or not entry:
        expect(opened.locator(".offer[open]")).to_have_count(1)
    return unfold(opened.locator(".entries"), entry) if entry else opened.locator(".offer[open]")


def on_stage(page, who):
    return page.locator(f'[data-stage] [data-who="{who}"]')
