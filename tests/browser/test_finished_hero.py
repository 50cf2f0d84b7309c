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


@pytest.fixture
def table(gm):
    return gm.post("/tables/new/", name="The Marsh", system="ffd20").location


@pytest.fixture
def rebuilding(gm, table, phone):
    """A player in the builder of a finished hero, on a small phone."""
    ada = guest(gm, table, "Ada")
    builder = ada.post(f"{table}build/").location
    for pick in ("race:hume", "@recommend", "@finish"):
        ada.post(builder, pick=pick)
    return phone(ada, builder, viewport={"width": 390, "height": 664})


def test_a_step_begins_in_the_upper_half_of_a_small_phone(rebuilding):
    assert rebuilding.locator(".step").bounding_box()["y"] < 664 / 2


def test_the_offer_to_ask_outlasts_a_change_at_the_table(gm, table, rebuilding):
    press(rebuilding, "Elezen")
    expect(rebuilding.locator(".urgent")).to_be_visible()
    token = rebuilding.locator("[name=token]").first
    before = token.input_value()
    gm.post(f"{table}chat/", text="Five minutes")
    expect(token).not_to_have_value(before)
    assert rebuilding.locator(".urgent").is_visible()
