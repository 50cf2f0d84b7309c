"""Finishing with open choices, and asking the GM to change a finished hero."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_page, press
from tests.visitor import guest


@pytest.fixture
def tolerated():
    return ["422"]


def test_a_player_finishes_early_asks_and_is_allowed_to_change(gm, phone):
    table = gm.post("/tables/new/", name="The Maze", system="wizardry").location
    ada, director = phone(guest(gm, table, "Ada"), table), phone(gm, table)
    ada.get_by_role("button", name="Build your own hero").click()
    press(ada, "Faerie")
    builder = ada.url
    ada.goto(builder.replace("/race/", "/class/"))
    press(ada, "Mage")
    expect(ada.get_by_role("button", name="Undo choosing the class Mage")).to_be_enabled()
    check_page(ada)

    ada.get_by_role("button", name="Finish", exact=True).click()
    expect(ada.get_by_text("Some choices are still open")).to_be_visible()
    check_page(ada)
    ada.get_by_role("button", name="Finish anyway").click()
    ada.wait_for_url(f"**{table}")

    ada.goto(builder)
    check_page(ada)
    press(ada, "Lizard Man")
    expect(ada.locator(".urgent")).to_be_in_viewport()
    check_page(ada)
    press(ada, "Ask the GM", ada.locator(".urgent"))
    expect(director.locator(".request")).to_contain_text("choosing the race Lizard Man")
    check_page(director)
    press(director, "Allow")
    expect(ada.get_by_text("The GM consents.")).to_be_visible()
    press(ada, "Lizard Man")
    expect(director.locator("#log")).to_contain_text("is changed: choosing the race Lizard Man.")
