"""Crawling from the keyboard."""

from playwright.sync_api import expect

from tests.browser.test_maze_page import in_a_maze
from tests.fftable.table.mazes import maze_data


def test_e_explores(gm, phone):
    table, ada = in_a_maze(gm, maze_data())
    page = phone(ada, table)
    expect(page.locator(".maze-bearing")).to_contain_text("at 0,0")
    page.keyboard.press("e")
    expect(page.locator(".maze-bearing")).not_to_contain_text("at 0,0")
