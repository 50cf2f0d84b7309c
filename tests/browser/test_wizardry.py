"""Wizardry Legacy on phones, from an empty character to a won battle."""

import re

from playwright.sync_api import expect

from tests.browser.battles import choose, open_window
from tests.browser.pages import answered, check_page, press, start_a_battle_with, type_dice, unfold
from tests.visitor import guest


def test_two_heroes_are_built_declare_at_once_and_win(gm, phone):
    table = gm.post("/tables/new/", name="The Maze", system="wizardry").location
    ada, bo = (phone(guest(gm, table, name), table) for name in ("Ada", "Bo"))
    build(ada, "Hawkwind", "Lizard Man", "Fighter")
    build(bo, "Sezmar", "Faerie", "Mage")
    director = phone(gm, table)
    start_a_battle_with(director, "Creeping Slime")
    expect(director.locator("#battle h2")).to_have_text("Still to choose: Hawkwind and Sezmar")

    # Both forms are filled in before either is sent. A 1 misses, so the slime sees round 2.
    sword, wand = (fill_in(page, choose(page, "Attack"), "1") for page in (ada, bo))
    press(ada, "Declare", sword)
    expect(bo.locator(".ranks")).to_contain_text("Sword on Creeping Slime")
    check_page(bo)
    press(bo, "Declare", wand)
    play(director, 1)
    expect(ada.locator(".recent")).to_contain_text("Sezmar (Wand) misses Creeping Slime.")

    press(ada, "Same as last round")
    press(bo, "Same as last round")
    bo.get_by_role("link", name="Change for Sezmar").click()
    # Fire does double to a slime, and a 10 for initiative is before anything that it can roll.
    press(bo, "Declare", fill_in(bo, choose(bo, "Magic", "Ember Dart"), "20 8 10"))
    play(director, 2)
    for page in (ada, bo, director):
        expect(page.locator("#battle h2")).to_have_text("Victory!")
    rolled = unfold(open_window(ada, "Log"), "Sezmar casts Ember Dart")
    expect(rolled.locator(".face", has_text="8+3")).to_be_visible()


def build(page, name, race, job):
    page.get_by_role("button", name="Build your own hero").click()
    with answered(page):
        page.get_by_label("Name").fill(name)
    press(page, re.compile(f"^{race}"))
    page.get_by_role("link", name="Next: Class").click()
    press(page, re.compile(f"^{job}"))
    press(page, "Choose the rest for me")
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_role("heading", name="The Maze")).to_be_visible()


def fill_in(page, form, faces):
    type_dice(page, form, *faces.split())
    return form


def play(director, number):
    expect(director.locator("#battle h2")).to_have_text("Everyone has chosen")
    press(director, f"Play round {number}")
