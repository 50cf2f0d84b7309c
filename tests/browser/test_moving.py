import gzip
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import check_page, unfold

STORED = Path(__file__).parents[1] / "fftable" / "archive" / "format-1.fftable"


def test_a_large_file_is_imported_and_the_copy_deleted_and_brought_back(gm, phone):
    """Only the real server decides how much of a body to read."""
    page, large = phone(gm), gzip.decompress(STORED.read_bytes()) + b" " * 2_000_000
    file = {"name": "saga.json", "mimeType": "application/json", "buffer": large}
    unfold(page, "Import a file")
    page.get_by_label("Campaign file").set_input_files(file)
    page.get_by_role("button", name="Import the campaign").click()
    expect(page.get_by_text("The Crystal Road is imported.")).to_be_visible()
    page.get_by_role("link", name="Invite players").click()
    page.get_by_role("link", name="Delete the campaign").click()
    page.get_by_role("button", name="Delete the campaign").click()
    page.get_by_role("link", name="Recently deleted").click()
    check_page(page)
    page.get_by_role("button", name="Bring back").click()
    expect(page.get_by_text("The Crystal Road is back.")).to_be_visible()
